// One pass of a radix sort. A block takes a tile, and has a thread for each digit.
#pragma once

#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/counting/pass.hpp>
#include <hipladder/detail/tile.hpp>

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// A tile in shared memory, digit by digit, so that neighbouring threads store neighbours.
template <typename Bits>
struct DigitStaging {
  struct alignas(sizeof(Bits) <= 4 ? 8 : 4) Staged {
    unsigned index;
    Words<unsigned, sizeof(Widened<Bits>) / 4> key;
  } items[CountingPass<Bits>::tile];
  GroupCounts<radix, unsigned> groups;
  unsigned shifts[radix];  ///< From a place here to one in the row.
  unsigned job;
};

/// Decoupled look-back. A status is a count above two bits of phase, and each pass goes through
/// two phases: the count is first its own tile's, and then includes all tiles before.
struct Status {
  unsigned* word;
  unsigned stale;  ///< The phase in which the last pass left it.

  __device__ void publish(unsigned count, unsigned phase) const {
    atomicExch(word, 4 * count + (stale + phase) % 4);
  }

  /// The sum over the tiles before. Their blocks have started, and publish before they wait.
  [[nodiscard]] __device__ unsigned look_back(unsigned tile) const {
    unsigned sum = 0;
    for (unsigned distance = 1; distance <= tile;) {
      const unsigned status = *static_cast<volatile unsigned*>(word - distance * radix);
      const unsigned phase = (status - stale) % 4;
      sum += phase > 0 ? status / 4 : 0;
      distance += phase == 2 ? tile : phase;
    }
    return sum;
  }
};

/// A thread's keys and their indices, `narrowest_wave` apart from column `first` on.
template <typename Bits, unsigned Slots>
__device__ __forceinline__ void load_items(const CountingPass<Bits>& pass, std::size_t row,
                                           unsigned first, Widened<Bits> (&keys)[Slots],
                                           unsigned (&indices)[Slots]) {
  const IndexedColumns<Bits> from = pass.row_of(pass.sides.from, row).from(first);
  const auto is_filled = filled_by<narrowest_wave>(pass.sides.rows.longest, first);
  const auto load = [&](const auto* stored, auto put) {
    HIPLADDER_UNROLL
    for (unsigned slot = 0; slot < Slots; ++slot)
      put(slot, is_filled(slot) ? stored[std::size_t{slot} * narrowest_wave] : 0);
  };
  if (pass.is_packed(from.indices, pass.number)) {
    return load(static_cast<std::uint64_t*>(from.indices.address), [&](unsigned slot, auto both) {
      keys[slot] = both >> 32;
      indices[slot] = both;
    });
  }
  load(from.keys, [&](unsigned slot, Bits key) {
    keys[slot] = key;
    indices[slot] = first + slot * narrowest_wave;
  });
  if (pass.number == 0) return;
  load(static_cast<unsigned*>(from.indices.address),
       [&](unsigned slot, unsigned index) { indices[slot] = index; });
}

template <typename Bits>
__device__ __forceinline__ void store_staged(const CountingPass<Bits>& pass, std::size_t row,
                                             unsigned count, const DigitStaging<Bits>& staging) {
  const IndexedColumns<Bits> to = pass.row_of(pass.sides.to, row);
  const bool packs = pass.is_packed(to.indices, pass.number + 1);
  to.indices.typed([&](auto* indices) {
    for_each_slot<CountingPass<Bits>::slots, 8, radix>(count, [&](unsigned slot) {
      const unsigned place = slot * radix + threadIdx.x;
      const auto staged = staging.items[place];
      const auto key = __builtin_bit_cast(Widened<Bits>, staged.key);
      const unsigned column = staging.shifts[pass.digit_of(key, pass.number)] + place;
      if (!packs) to.keys[column] = static_cast<Bits>(key);
      indices[column] = std::uint64_t{packs ? key : 0} << 32 | staged.index;
    });
  });
}

template <typename Bits>
__global__ HIPLADDER_BOUNDS(radix, sizeof(Bits) == 4 ? 4 : 3) HIPLADDER_INLINE_CALLS
    void move_by_digit(CountingPass<Bits> pass) {
  using Pass = CountingPass<Bits>;
  auto& staging = *shared_memory<DigitStaging<Bits>>();
  if (!pass.start()) return;
  // Blocks may start in any order, so they take their tiles in turn.
  if (threadIdx.x == 0) staging.job = atomicAdd(pass.taken, 1U) - pass.number * gridDim.x;
  staging.groups.clear();
  __syncthreads();
  const std::size_t row = staging.job / pass.tiles;
  const unsigned tile = staging.job % pass.tiles;
  const auto length = static_cast<unsigned>(pass.sides.rows.longest);
  const unsigned first = tile * Pass::tile + first_in_group(Pass::slots, threadIdx.x);
  const unsigned total = pass.totals[(row * Pass::most + pass.number) * radix + threadIdx.x];
  Widened<Bits> keys[Pass::slots];
  unsigned indices[Pass::slots];
  load_items(pass, row, first, keys, indices);

  // The groups count first, so that later tiles need not wait while they rank.
  const auto is_filled = filled_by<narrowest_wave>(length, first);
  unsigned digits[Pass::slots / 4] = {};
  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Pass::slots; ++slot) {
    // Empty slots get the last digit, and so stay at the end.
    const unsigned digit = pass.digit_of(keys[slot], pass.number) | (is_filled(slot) ? 0 : 255);
    atomicAdd(&staging.groups.of(digit), 1U);
    digits[slot / 4] = opaque(digits[slot / 4] | digit << slot % 4 * radix_bits);
  }
  const Status status{pass.statuses + std::size_t{staging.job} * radix + threadIdx.x,
                      2 * pass.number};
  unsigned in_tile = 0;
  staging.groups.to_places([&](unsigned count) {
    status.publish(count, 1);
    in_tile = count;
    const std::uint64_t sums = sum_before<radix>(std::uint64_t{total} << 32 | count);
    staging.shifts[threadIdx.x] = static_cast<unsigned>((sums >> 32) - sums);
    return static_cast<unsigned>(sums);
  });

  HIPLADDER_UNROLL
  for (unsigned slot = 0; slot < Pass::slots; ++slot) {
    const unsigned digit = (digits[slot / 4] >> slot % 4 * radix_bits) % radix;
    auto& staged = staging.items[staging.groups.count_in_order(digit)];
    staged = {indices[slot], __builtin_bit_cast(decltype(staged.key), keys[slot])};
  }
  const unsigned before = status.look_back(tile);
  status.publish(before + in_tile, 2);
  staging.shifts[threadIdx.x] += before;
  __syncthreads();
  store_staged(pass, row, length - tile * Pass::tile, staging);
}

}  // namespace hipladder::detail
