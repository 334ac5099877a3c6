// Heat that spreads over a plate, whose surroundings stay at zero.
#pragma once

#include <cstdint>

#include "verify/arrays/expected.hpp"

namespace hipladder::verify {

struct Diffusion {
  std::size_t width;
  std::size_t height;
  std::size_t steps;
  double rate;

  /// Temperatures from 0 to 1, by rows: hot discs, a ripple in the shape of the mode, and noise.
  [[nodiscard]] std::vector<float> initial(std::uint64_t seed) const;

  [[nodiscard]] Expected<float> expected(const std::vector<float>& initial) const;

  /// How much a plate holds of one mode: a product of sines, about 16 cells in wavelength.
  [[nodiscard]] double amplitude(const std::vector<float>& plate) const;

  /// What the steps multiply that amplitude by, whatever else is on the plate.
  [[nodiscard]] double decay() const;

  [[nodiscard]] std::optional<std::string> check_decay(double before, double after) const;
};

}  // namespace hipladder::verify
