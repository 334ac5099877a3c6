// The arguments of one call, as plain data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "tests/library/harness/subject.hpp"

namespace hipladder::test {

struct Trial {
  Subject subject;
  Rows rows{};
  std::optional<std::size_t> pitch;
  std::vector<std::size_t> offsets;  ///< For segments, with `longest`.
  std::size_t longest = 0;
  std::size_t k = 0;
  std::size_t columns_to_sort = SIZE_MAX;  ///< The rest of each row must stay as it is.
  bool has_scratch = false;  ///< For a sort. Top-k always has it, and so does a Division.
  std::optional<Division> division;

  verify::Distribution distribution = verify::Distribution::bits;
  std::uint64_t seed = 0;
  Bytes keys;  ///< If there are any, they take the place of the distribution.

  bool increasing = true;
  bool is_strict = true;
  bool wide_indices = false;
  bool wide_offsets = false;
  bool skews_keys = false;  ///< To an address with no more than the type's alignment.
  bool skews_companions = false;

  [[nodiscard]] std::size_t list_count() const;
  [[nodiscard]] std::size_t row_start(std::size_t row) const;

  /// With the keys that belong to no list.
  [[nodiscard]] std::size_t key_count() const;

  /// A value, an index, or nothing.
  [[nodiscard]] Element companion() const;

  [[nodiscard]] std::string describe() const;
};

/// Draws whatever a test leaves open, the same way on every run.
class Trials {
 public:
  explicit Trials(std::uint64_t seed) : random_(seed) {}

  Trial of_rows(const Family& family, Rows rows, std::size_t k = 0);

  /// A few keys that belong to no segment lie before the first, and after the last.
  Trial of_segments(const Family& family, const std::vector<std::size_t>& lengths,
                    std::size_t longest, std::size_t k = 0);

  /// Gives the trial keys of `usual`, of which about one in `one_in` comes from `rare` instead.
  void add_outliers(Trial& trial, verify::Distribution usual, std::size_t one_in,
                    verify::Distribution rare = verify::Distribution::bits);

  std::vector<std::size_t> lengths_up_to(std::size_t longest, std::size_t count);

  std::size_t below(std::size_t limit) { return random_() % limit; }

 private:
  Trial draw(const Family& family);

  std::mt19937_64 random_;
  std::size_t drawn_ = 0;
};

/// One below, at and one above each power of two in a range of exponents. Tiles are powers of two,
/// so this meets their edges however they are tuned.
std::vector<std::size_t> around_powers_of_two(unsigned first, unsigned last);

/// So many keys, or fewer if the subject's are large, so that each subject costs about the same.
std::size_t scaled_for(const Subject& subject, std::size_t count);

}  // namespace hipladder::test
