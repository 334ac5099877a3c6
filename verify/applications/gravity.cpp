#include "verify/applications/gravity.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "verify/arrays/inputs.hpp"
#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {
namespace {

enum Column { x, y, z, vx, vy, vz, mass };
using Columns = std::array<std::vector<double>, body_columns>;

Columns columns_of(const BodyRows& rows) {
  Columns columns;
  for (std::size_t i = 0; i < rows.size(); ++i) columns[i % body_columns].push_back(rows[i]);
  return columns;
}

/// At each body: its acceleration along x, y and z, and the sum of mass over distance.
using Field = std::array<std::vector<double>, 4>;

Field field_of(const Columns& bodies, double softening) {
  constexpr std::size_t piece = 128;
  const std::size_t count = bodies[mass].size();
  Field field;
  field.fill(std::vector<double>(count));
  for_each_piece(count, piece, [&](std::size_t begin, std::size_t end) {
    double sums[4][piece] = {};
    for (std::size_t from = 0; from < count; ++from) {
      for (std::size_t i = 0; i < end - begin; ++i) {
        const double dx = bodies[x][from] - bodies[x][begin + i];
        const double dy = bodies[y][from] - bodies[y][begin + i];
        const double dz = bodies[z][from] - bodies[z][begin + i];
        const double nearness = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + softening * softening);
        const double depth = bodies[mass][from] * nearness;
        sums[0][i] += depth * nearness * nearness * dx;
        sums[1][i] += depth * nearness * nearness * dy;
        sums[2][i] += depth * nearness * nearness * dz;
        sums[3][i] += depth;
      }
    }
    for (std::size_t part = 0; part < 4; ++part) {
      std::copy_n(sums[part], end - begin, &field[part][begin]);
    }
  });
  return field;
}

void add_scaled(std::vector<double>& to, const std::vector<double>& rates, double time) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += rates[i] * time;
}

}  // namespace

BodyRows two_galaxies(std::size_t count, std::uint64_t seed) {
  const std::vector<float> chance = random_floats(4 * count, seed, 0, 0);
  BodyRows rows;
  for (std::size_t i = 0; i < count; ++i) {
    const float* const own = &chance[4 * i];
    const double side = i % 2 == 0 ? 1 : -1;
    const double radius = 0.5 * own[0], angle = 2 * M_PI * own[1];
    const double speed = radius / std::sqrt(radius * radius + 0.04);  // About that of an orbit.
    const double along_x = std::cos(angle), along_y = std::sin(angle);
    for (const double value :
         {side + radius * along_x, 0.3 * side + radius * along_y, 0.1 * (own[2] - 0.5),
          -0.25 * side - speed * along_y, 0.1 * side + speed * along_x, 0.0,
          (0.5 + own[3]) / static_cast<double>(count)}) {
      rows.push_back(static_cast<float>(value));
    }
  }
  return rows;
}

Expected<float> Gravity::expected(const BodyRows& start, std::size_t steps) const {
  Columns bodies = columns_of(start);
  const auto drift_half_a_step = [&] {
    for (const int axis : {x, y, z}) add_scaled(bodies[axis], bodies[vx + axis], time_step / 2);
  };
  for (std::size_t step = 0; step < steps; ++step) {
    drift_half_a_step();
    const Field field = field_of(bodies, softening);
    for (const int axis : {x, y, z}) add_scaled(bodies[vx + axis], field[axis], time_step);
    drift_half_a_step();
  }

  BodyRows rows(start.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = static_cast<float>(bodies[i % body_columns][i / body_columns]);
  }
  // A step rounds the state, and a sum of pulls that stays under 4. Pulls from one direction round
  // the same way, so this is the worst case, and not the usual square root of it.
  const double each_step =
      1e-6 + time_step * 4 * 0x1p-24 * static_cast<double>(bodies[mass].size());
  return {std::move(rows), body_columns, each_step * static_cast<double>(steps)};
}

Conserved Gravity::conserved(const BodyRows& rows) const {
  const Columns bodies = columns_of(rows);
  const std::vector<double> depths = field_of(bodies, softening)[3];
  Conserved sums{};
  for (std::size_t i = 0; i < depths.size(); ++i) {
    const double own_mass = bodies[mass][i];
    for (const int axis : {x, y, z}) {
      const double velocity = bodies[vx + axis][i];
      sums.momentum.at(axis) += own_mass * velocity;
      sums.energy += own_mass * velocity * velocity / 2;
    }
    // Each pair comes twice, and no body is in its own well.
    sums.energy -= own_mass * (depths[i] - own_mass / softening) / 2;
  }
  return sums;
}

double Conserved::momentum_change(const Conserved& before) const {
  return std::hypot(momentum[0] - before.momentum[0], momentum[1] - before.momentum[1],
                    momentum[2] - before.momentum[2]);
}

double Conserved::energy_change(const Conserved& before) const {
  return std::abs(energy - before.energy);
}

std::optional<std::string> check_conservation(const Conserved& before, const Conserved& after,
                                              std::size_t count, std::size_t steps) {
  // Only rounding moves the momentum. The steps' length moves the energy too, most of all in a
  // close pass of two heavy bodies.
  const double most_momentum =
      (2e-7 + 1e-11 * static_cast<double>(count)) * static_cast<double>(steps);
  const double most_energy = 1e-4 + 0.02 / static_cast<double>(count);
  std::ostringstream message;
  if (!(after.momentum_change(before) <= most_momentum)) {
    message << "the momentum changed by " << after.momentum_change(before) << ", and at most "
            << most_momentum << " is rounding";
  } else if (!(after.energy_change(before) <= most_energy)) {
    message << "the energy changed by " << after.energy_change(before) << ", and at most "
            << most_energy << " is due to the steps";
  } else {
    return std::nullopt;
  }
  return message.str();
}

}  // namespace hipladder::verify
