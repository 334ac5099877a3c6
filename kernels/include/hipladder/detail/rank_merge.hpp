// A small sort waits on its launches, and with scratch it needs only two. The first sorts runs into
// the scratch. In the second, each key finds its place by counting the keys before it in every run.
#pragma once

#include <hipladder/detail/tiled_sort.hpp>

#include <cstddef>

namespace hipladder::detail {

template <typename Bits>
using RunTiling = TilingOf<Item<Bits, NoValue>, sizeof(Bits), 11, 3, Reach::one_tile>;

/// The searches grow as the square of the length, and one block sorts a short row sooner. The
/// limits are an H100's.
constexpr bool rank_merge_pays(PitchedRows rows) {
  return rows.length > 8192 && rows.count * rows.length <= (uses_hopper ? 32768 : 65536);
}

/// Writes codes, in packed rows.
template <typename Bits>
__global__ __launch_bounds__(RunTiling<Bits>::threads) HIPLADDER_INLINE_CALLS
    void sort_runs(Bits* keys, ByCode<Bits> rule, RowRange rows, unsigned runs, Bits* codes) {
  using Tiling = RunTiling<Bits>;
  using Memory = Columns<Bits, NoValue>;
  wait_for_earlier_launch();
  const Row row = rows[blockIdx.x / runs];
  Tile<Tiling, ByCode<Bits>, RowSpan<Tiling>> tile{rule,
                                                   span_of<Tiling>({row, blockIdx.x % runs}),
                                                   shared_memory<typename Tiling::Item>(),
                                                   threadIdx.x,
                                                   {}};
  load_tile<RunLayout<Tiling>, true>(tile, Memory{keys, nullptr});
  tile.sort(Tiling::tile_bits);
  tile.rule = {};
  tile.span.start = row.number * row.length + tile.span.first_column;
  store_tile<RunLayout<Tiling>>(tile, Memory{codes, nullptr});
}

/// Whether a run that ends at `end` has a key at `probe`, and that belongs before the `code` at
/// `column`. Among ties, the earlier is first.
template <typename Bits>
__device__ __forceinline__ bool comes_before(const Bits* row, unsigned probe, unsigned end,
                                             Bits code, unsigned column) {
  const Bits other = probe < end ? row[probe] : ByCode<Bits>::padding();
  return other < code || (other == code && probe < column && probe < end);
}

/// Neighbouring threads take one key, and share its runs out.
inline constexpr unsigned threads_per_key = 4;

template <typename Bits>
__global__ void place_by_rank(const Bits* codes, ByCode<Bits> rule, RowRange rows, Bits* keys) {
  constexpr unsigned run_length = RunTiling<Bits>::size;
  constexpr unsigned in_flight = 4;
  wait_for_earlier_launch();
  const auto length = static_cast<unsigned>(rows.longest);
  const unsigned count = static_cast<unsigned>(rows.count) * length;
  const unsigned wanted = (blockIdx.x * blockDim.x + threadIdx.x) / threads_per_key;
  const unsigned own = wanted < count ? wanted : count - 1;
  const unsigned column = own % length;
  const Bits* const row = codes + (own - column);
  const Bits code = row[column];

  unsigned rank = 0;
  for (unsigned first = threadIdx.x % threads_per_key * run_length; first < length;
       first += in_flight * threads_per_key * run_length) {
    unsigned places[in_flight];
    unsigned ends[in_flight];
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < in_flight; ++i) {
      places[i] = first + i * threads_per_key * run_length;
      ends[i] = places[i] + run_length < length ? places[i] + run_length : length;
      rank -= places[i];
    }
    HIPLADDER_UNROLL
    for (unsigned step = run_length; step > 0; step /= 2) {
      HIPLADDER_UNROLL
      for (unsigned i = 0; i < in_flight; ++i) {
        if (comes_before(row, places[i] + step - 1, ends[i], code, column)) places[i] += step;
      }
    }
    HIPLADDER_UNROLL
    for (const unsigned place : places) rank += place;
  }
  for (unsigned mask = 1; mask < threads_per_key; mask *= 2) rank += shuffle_xor(rank, mask);
  if (wanted < count && threadIdx.x % threads_per_key == 0)
    keys[own / length * rows.pitch + rank] = rule.codec.decode(code);
}

template <typename Run, typename Bits>
void rank_merge(Run& run, Bits* keys, ByCode<Bits> rule, PitchedRows rows) {
  constexpr unsigned threads = 256;
  const std::size_t count = rows.count * rows.length;
  const auto runs = static_cast<unsigned>(divide_rounding_up(rows.length, RunTiling<Bits>::size));
  Bits* const codes = run.scratch.template take<Bits>(count);
  run(HIPLADDER_KERNEL(sort_runs<Bits>), size_for_tiles<RunTiling<Bits>>(rows.count * runs), keys,
      rule, range_of(rows), runs, codes);
  run(HIPLADDER_KERNEL(place_by_rank<Bits>),
      {divide_rounding_up(count * threads_per_key, threads), threads},
      static_cast<const Bits*>(codes), rule, range_of(rows), keys);
}

}  // namespace hipladder::detail
