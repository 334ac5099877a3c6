// An option that pays, after a year, what the mean price on some dates has over the strike.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace hipladder::verify {

using PhiloxWords = std::array<std::uint32_t, 4>;

struct PhiloxVector {
  PhiloxWords counter;
  std::uint64_t seed;
  PhiloxWords words;
};

/// The known answers that D. E. Shaw Research publishes with Random123.
inline constexpr PhiloxVector philox_vectors[] = {
    {{0, 0, 0, 0}, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
    {{~0U, ~0U, ~0U, ~0U}, ~0ULL, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
    {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
     0x299f31d0a4093822,
     {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
};

PhiloxWords philox_words(PhiloxWords counter, std::uint64_t seed);

/// Sums over some paths of one kind of payoff.
struct Payoffs {
  double count = 0;
  double sum = 0;
  double squares = 0;

  [[nodiscard]] double mean() const { return sum / count; }
  /// The error bar of the mean. It is 0 for one path, which has no spread to measure.
  [[nodiscard]] double standard_error() const;
};

/// By the arithmetic mean of the prices, and by their geometric mean.
struct BothPayoffs {
  Payoffs arithmetic, geometric;
};

struct AsianOption {
  static constexpr double spot = 100;
  static constexpr double interest = 0.05;

  double strike;
  double volatility;
  std::size_t dates;

  /// What one paid in a year is worth today.
  [[nodiscard]] static double discount();

  /// The same paths as the kernels walk, in doubles.
  [[nodiscard]] BothPayoffs simulated(std::size_t paths, std::uint64_t seed) const;

  /// The mean payoff of the geometric option, over all paths that there could be.
  [[nodiscard]] double closed_form() const;

  /// Compares with the same paths in doubles, and then with the closed form.
  [[nodiscard]] std::optional<std::string> check(const BothPayoffs& found,
                                                 const BothPayoffs& expected) const;
};

}  // namespace hipladder::verify
