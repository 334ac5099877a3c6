#include "verify/applications/heat.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "verify/arrays/inputs.hpp"
#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {
namespace {

/// In radians for each cell. A whole number of half waves fits between the two ghost cells.
double wavenumber(std::size_t cells) {
  const std::size_t half_waves = std::max<std::size_t>(1, (cells + 1) / 8);
  return M_PI * static_cast<double>(half_waves) / static_cast<double>(cells + 1);
}

std::vector<double> sines(std::size_t cells) {
  std::vector<double> values(cells);
  for (std::size_t i = 0; i < cells; ++i) {
    values[i] = std::sin(wavenumber(cells) * static_cast<double>(i + 1));
  }
  return values;
}

/// A step rounds by under five roundoffs of 1, and never enlarges an earlier error.
double tolerance_after(std::size_t steps) { return static_cast<double>(5 * steps + 1) * 0x1p-24; }

}  // namespace

std::vector<float> Diffusion::initial(std::uint64_t seed) const {
  constexpr std::size_t discs = 7;
  const std::vector<float> chance = random_floats(3 * discs, seed, 1, 0);
  const std::vector<double> across = sines(width), down = sines(height);
  const auto w = static_cast<double>(width), h = static_cast<double>(height);
  const auto is_hot = [&](double x, double y) {
    for (std::size_t i = 0; i < chance.size(); i += 3) {
      const double dx = x - chance[i] * w, dy = y - chance[i + 1] * h;
      const double radius = (0.05 + 0.12 * chance[i + 2]) * std::min(w, h);
      if (dx * dx + dy * dy < radius * radius) return true;
    }
    return false;
  };

  std::vector<float> plate = random_floats(width * height, seed, 0, 0);
  for_each_piece(height, 64, [&](std::size_t top, std::size_t bottom) {
    for (std::size_t y = top; y < bottom; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        float& cell = plate[y * width + x];
        const double base = is_hot(static_cast<double>(x), static_cast<double>(y)) ? 0.8 : 0.1;
        cell = static_cast<float>(base + 0.1 * across[x] * down[y] + 0.1 * cell);
      }
    }
  });
  return plate;
}

Expected<float> Diffusion::expected(const std::vector<float>& initial) const {
  const std::size_t pitch = width + 2;
  std::vector<double> now(pitch * (height + 2)), next(now.size());
  for (std::size_t y = 0; y < height; ++y) {
    std::copy_n(&initial[y * width], width, &now[(y + 1) * pitch + 1]);
  }
  for (std::size_t step = 0; step < steps; ++step) {
    for_each_piece(height, 1 + (1 << 18) / width, [&](std::size_t top, std::size_t bottom) {
      for (std::size_t y = top + 1; y <= bottom; ++y) {
        for (std::size_t i = y * pitch + 1; i <= y * pitch + width; ++i) {
          const double around = now[i - pitch] + now[i - 1] + now[i + 1] + now[i + pitch];
          next[i] = (1 - 4 * rate) * now[i] + rate * around;
        }
      }
    });
    now.swap(next);
  }

  std::vector<float> plate(width * height);
  for (std::size_t y = 0; y < height; ++y) {
    std::copy_n(&now[(y + 1) * pitch + 1], width, &plate[y * width]);
  }
  return {std::move(plate), width, tolerance_after(steps)};
}

double Diffusion::amplitude(const std::vector<float>& plate) const {
  const std::vector<double> across = sines(width), down = sines(height);
  double sum = 0;
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) sum += plate[y * width + x] * across[x] * down[y];
  }
  return 4 * sum / static_cast<double>((width + 1) * (height + 1));
}

double Diffusion::decay() const {
  const double curvature = 4 - 2 * std::cos(wavenumber(width)) - 2 * std::cos(wavenumber(height));
  return std::pow(1 - rate * curvature, static_cast<double>(steps));
}

std::optional<std::string> Diffusion::check_decay(double before, double after) const {
  // An error of e in every cell moves the amplitude by at most (4 / pi)^2 e.
  if (std::abs(after - before * decay()) <= 2 * tolerance_after(steps)) return std::nullopt;
  std::ostringstream message;
  message << "the mode's amplitude is " << after << ", and theory says " << before * decay();
  return message.str();
}

}  // namespace hipladder::verify
