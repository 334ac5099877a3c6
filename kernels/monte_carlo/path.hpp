// What every rung shares: from random words to normal numbers, and from those to a payoff.
#pragma once

#include <cmath>

#include "kernels/grid.hpp"
#include "kernels/monte_carlo/job.hpp"
#include "kernels/monte_carlo/philox.hpp"

namespace hipladder::monte_carlo {

struct Precise {
  __device__ static float exp(float x) { return expf(x); }
  __device__ static float log(float x) { return logf(x); }
  __device__ static float sqrt(float x) { return sqrtf(x); }
  __device__ static float sin(float x) { return sinf(x); }
  __device__ static float cos(float x) { return cosf(x); }
};

/// Between 0 and 1, and never either, as the logarithm of 0 is infinite.
__device__ inline float uniform(unsigned word) {
  return (static_cast<float>(word >> 9) + 0.5F) * 0x1p-23F;
}

/// The Box-Muller transform: two uniform numbers give a point, whose x and y are normal numbers.
template <typename Math>
__device__ Quad<float> normals_from(Quad<unsigned> words) {
  Quad<float> normals;
  HIPLADDER_UNROLL
  for (int i = 0; i < 4; i += 2) {
    const float radius = Math::sqrt(-2 * Math::log(uniform(words.at[i])));
    const float angle = 6.2831853F * (uniform(words.at[i + 1]) - 0.5F);
    normals.at[i] = radius * Math::cos(angle);
    normals.at[i + 1] = radius * Math::sin(angle);
  }
  return normals;
}

struct Sums {
  Total at[sum_count];
};

__device__ inline Total in_units(float value) { return static_cast<Total>(rintf(value / unit)); }

/// One possible future. Its growth is the price divided by today's, the spot.
template <typename Math>
struct Path {
  float log_growth = 0;
  float sum_of_growths = 0;
  float sum_of_logs = 0;

  __device__ void advance(const Job& job, float normal) {
    log_growth += job.drift + job.spread * normal;
    sum_of_growths += Math::exp(log_growth);
    sum_of_logs += log_growth;
  }

  __device__ Sums payoffs(const Job& job) const {
    const auto dates = static_cast<float>(job.dates);
    const float a = fmaxf(job.spot * sum_of_growths / dates - job.strike, 0);
    const float g = fmaxf(job.spot * Math::exp(sum_of_logs / dates) - job.strike, 0);
    return {{1, in_units(a), in_units(a * a), in_units(g), in_units(g * g)}};
  }
};

__device__ inline void add_to_totals(const Job& job, const Sums& sums) {
  HIPLADDER_UNROLL
  for (int sum = 0; sum < sum_count; ++sum) atomicAdd(job.totals + sum, sums.at[sum]);
}

}  // namespace hipladder::monte_carlo
