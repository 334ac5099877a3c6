// Real keys often use few of their bits: small ids, years, ratings. A survey finds on the device
// which bits tell them apart, so that a radix sort can skip the rest.
#pragma once

#include <hipladder/detail/run.hpp>
#include <hipladder/detail/stable_rules.hpp>
#include <hipladder/detail/stripes.hpp>

#include <cstddef>

namespace hipladder::detail {

struct Survey {
  using Word = unsigned long long;

  Word low;  ///< Of the tie-free codes.
  Word high;
  Word ones;  ///< The bits that any key has set.

  /// Where all keys end in so many zeros, codes that differ do so by at least 2^shift.
  [[nodiscard]] __device__ unsigned shift() const { return bit_width((ones & (0 - ones)) >> 1); }

  __device__ void add(Survey other) {
    *this = {at_most(low, other.low), at_least(high, other.high), ones | other.ones};
  }
};

/// Whether there is a survey, by which `(code - low) >> shift` always fits 16 bits.
__device__ inline bool is_narrow(const Survey* survey) {
  return survey != nullptr && (survey->high - survey->low) >> survey->shift() < 65536;
}

/// First one block surveys every `stride`th key, into both `surveys`. Only if those are narrow does
/// a second launch, with a stride of 1, add all keys to the second.
template <typename Bits>
__global__ __launch_bounds__(stripe) HIPLADDER_INLINE_CALLS
    void survey(const Bits* keys, std::size_t length, std::size_t stride, CodesWithTies<Bits> codes,
                Survey* surveys) {
  __shared__ Survey of_groups[stripe / narrowest_wave];
  wait_for_earlier_launch();
  if (stride == 1 && !is_narrow(surveys)) return;

  Survey own{~0ULL, 0, 0};
  for (std::size_t first = blockIdx.x * 4 * stripe; first * stride < length;
       first += gridDim.x * 4 * stripe) {
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < 4; ++slot) {
      const Bits key = keys[at_most((first + item_in(slot)) * stride, length - 1)];
      const Bits code = codes.tie_free_code(key);
      // The NaNs' code is next to infinity's, however many zeros they end in.
      own.add({code, code, key | (codes.nans.holds(code) ? 1U : 0U)});
    }
  }

  for (unsigned mask = 1; mask < narrowest_wave; mask *= 2) own.add(shuffle_xor(own, mask));
  if (threadIdx.x % narrowest_wave == 0) of_groups[threadIdx.x / narrowest_wave] = own;
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (const Survey& other : of_groups) own.add(other);
  if (stride > 1) {
    surveys[0] = surveys[1] = own;
  } else {
    atomicMin(&surveys[1].low, own.low);
    atomicMax(&surveys[1].high, own.high);
    atomicOr(&surveys[1].ones, own.ones);
  }
}

template <typename Run, typename Bits>
const Survey* survey_keys(Run& run, const Bits* keys, std::size_t length,
                          CodesWithTies<Bits> codes) {
  auto* const surveys = run.scratch.template take<Survey>(2);
  const auto kernel = HIPLADDER_KERNEL(survey<Bits>);
  run(kernel, {1, stripe}, keys, length, length / (4 * stripe) + 2, codes, surveys);
  run(kernel, {at_most(length / 8192 + 1, 512), stripe}, keys, length, std::size_t{1}, codes,
      surveys);
  return Run::is_real ? surveys + 1 : nullptr;
}

}  // namespace hipladder::detail
