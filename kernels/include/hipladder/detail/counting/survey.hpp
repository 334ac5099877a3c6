// Real keys often use few of their bits: small ids, years, ratings. A survey finds on the device
// which bits tell them apart, so that a radix sort can skip the rest.
#pragma once

#include <hipladder/detail/stable_rules.hpp>
#include <hipladder/detail/stripes.hpp>

namespace hipladder::detail {

/// Of no keys, it is all zeros.
struct Survey {
  using Word = unsigned long long;

  Word not_low;  ///< Of the tie-free codes.
  Word high;
  Word ones;  ///< The bits that any key has set.

  /// Where all keys end in so many zeros, codes that differ do so by at least 2^shift.
  [[nodiscard]] __device__ unsigned shift() const { return bit_width((ones & (0 - ones)) >> 1); }

  __device__ void add(Survey other) {
    *this = {at_least(not_low, other.not_low), at_least(high, other.high), ones | other.ones};
  }
};

/// Whether there is a survey, by which `(code - low) >> shift` always fits 16 bits.
__device__ inline bool is_narrow(const Survey* survey) {
  return survey != nullptr && (survey->high - ~survey->not_low) >> survey->shift() < 65536;
}

/// A block reads the four quarters of the row side by side. If its first keys are wide, it stops.
template <typename Bits>
__global__ __launch_bounds__(stripe) HIPLADDER_INLINE_CALLS
    void survey_keys(const Bits* keys, unsigned length, TyingCodec<Bits> codes, Survey* all) {
  __shared__ Survey of_groups[2][stripe / narrowest_wave];
  const unsigned quarter = (length + 3) / 4;
  wait_for_earlier_launch();

  Survey own{};
  unsigned first = blockIdx.x * stripe;
  for (unsigned round = 0; round < 2; ++round) {
    for (const unsigned end = round == 0 ? first + 1 : quarter; first < end;
         first += gridDim.x * stripe) {
      HIPLADDER_UNROLL
      for (unsigned part = 0; part < 4; ++part) {
        const Bits key = keys[at_most(part * quarter + first + threadIdx.x, length - 1)];
        const Survey::Word code = codes.tie_free_code(key);
        // The NaNs' code is next to infinity's, however many zeros they end in.
        own.add({~code, code, key | (codes.nans.holds(code) ? 1U : 0U)});
      }
    }
    for (unsigned mask = 1; mask < narrowest_wave; mask *= 2) own.add(shuffle_xor(own, mask));
    if (threadIdx.x % narrowest_wave == 0) of_groups[round][threadIdx.x / narrowest_wave] = own;
    __syncthreads();
    for (const Survey& other : of_groups[round]) own.add(other);
    if (first >= quarter || !is_narrow(&own)) break;
  }
  if (threadIdx.x != 0) return;
  atomicMax(&all->not_low, own.not_low);
  atomicMax(&all->high, own.high);
  atomicOr(&all->ones, own.ones);
}

}  // namespace hipladder::detail
