// Bodies that pull each other, in units where the constant of gravity and the total mass are 1.
#pragma once

#include <array>
#include <cstdint>

#include "verify/arrays/expected.hpp"

namespace hipladder::verify {

/// A row for each body: x, y and z, the three parts of its velocity, and its mass.
using BodyRows = std::vector<float>;
inline constexpr std::size_t body_columns = 7;

/// Two spinning discs on their way to each other. The bodies belong to each by turns.
BodyRows two_galaxies(std::size_t count, std::uint64_t seed);

/// What the motion must not change.
struct Conserved {
  std::array<double, 3> momentum;
  double energy;

  [[nodiscard]] double momentum_change(const Conserved& before) const;
  [[nodiscard]] double energy_change(const Conserved& before) const;
};

struct Gravity {
  double softening;
  double time_step;

  /// The motion is chaotic, so any rounding grows, and only a short run has a right answer.
  static constexpr std::size_t most_compared_steps = 8;

  /// After so many steps of drift, kick and drift, in doubles.
  [[nodiscard]] Expected<float> expected(const BodyRows& start, std::size_t steps) const;

  [[nodiscard]] Conserved conserved(const BodyRows& rows) const;
};

std::optional<std::string> check_conservation(const Conserved& before, const Conserved& after,
                                              std::size_t count, std::size_t steps);

}  // namespace hipladder::verify
