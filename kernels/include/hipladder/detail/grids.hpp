// A grid shares the tiles of one launch among its blocks:
//
//   blocks()             on the host, how many to launch
//   own_tile()           on the device, if `has_block_for_each_tile`
//   for_each_tile(work)  or else this, which calls `work(assignment)` for each of the block's tiles
//
// The second could serve for both, but clang optimises a kernel anew for each call around its body.
#pragma once

#include <hipladder/detail/lists.hpp>
#include <hipladder/detail/tile_launches.hpp>
#include <hipladder/shape.hpp>

#include <cstddef>

namespace hipladder::detail {

struct Assignment {
  Row row;
  std::size_t tile;         ///< Within the row.
  unsigned rows = 1;        ///< More than one if short rows share the tile,
  unsigned pitch = 0;       ///< which then lie so far apart,
  unsigned share_bits = 0;  ///< and each take 2^share_bits of it.
};

template <typename Tiling>
struct RowGrid {
  static constexpr bool has_block_for_each_tile = true;

  /// Rows that lie further apart get a tile each, so that offsets within a tile have 32 bits.
  static constexpr std::size_t widest_shared_pitch = UINT32_MAX / Tiling::size;

  PitchedRows rows;
  std::size_t tiles_per_row;
  unsigned share_bits;
  unsigned rows_per_tile;
  bool backwards;

  constexpr RowGrid(PitchedRows all, TileLaunch launch)
      : rows(all),
        tiles_per_row(TileLaunches<Tiling>::tiles_in_row(launch, all.length)),
        share_bits(network::stage_count(at_least(all.length, Tiling::chunk))),
        rows_per_tile(all.length < Tiling::size && all.pitch <= widest_shared_pitch
                          ? Tiling::size >> share_bits
                          : 1),
        backwards(launch.backwards) {}

  [[nodiscard]] constexpr std::size_t blocks() const {
    return divide_rounding_up(rows.count, rows_per_tile) * tiles_per_row;
  }

  [[nodiscard]] __device__ __forceinline__ Assignment own_tile() const {
    const unsigned block = backwards ? gridDim.x - 1 - blockIdx.x : +blockIdx.x;
    const auto tiles = static_cast<unsigned>(tiles_per_row);
    const unsigned group = tiles == 1 ? block : rows.count == 1 ? 0 : block / tiles;
    const std::size_t row = std::size_t{group} * rows_per_tile;
    return {{row, row * rows.pitch, rows.length},
            block - group * tiles,
            static_cast<unsigned>(at_most(rows.count - row, rows_per_tile)),
            static_cast<unsigned>(rows.pitch),
            share_bits};
  }
};

/// Of `jobs` jobs, most may have nothing to do. So each thread of a block looks at one, with
/// `is_real(job)`, and then the whole block calls `work(job)` for those that are left.
template <unsigned Threads, typename IsReal, typename Work>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void for_each_job(std::size_t jobs,
                                                                    IsReal is_real, Work work) {
  __shared__ bool are_real[Threads];
  const unsigned stride = Threads * gridDim.x;
  for (std::size_t first = blockIdx.x; first < jobs; first += stride) {
    const std::size_t own = first + std::size_t{threadIdx.x} * gridDim.x;
    are_real[threadIdx.x] = own < jobs && is_real(own);
    __syncthreads();

    for (unsigned i = 0; i < Threads; ++i) {
      const std::size_t job = first + std::size_t{i} * gridDim.x;
      if (job >= jobs) return;
      if (!are_real[i]) continue;
      work(job);
      __syncthreads();  // The next job reuses shared memory.
    }
    __syncthreads();  // And so does the next look.
  }
}

/// The blocks for `for_each_job`. A prime, so that the real jobs do not all fall to the same few.
inline constexpr std::size_t most_job_blocks = 1021;

/// The host cannot see the lengths of segments, and most may be too short to matter. So the blocks
/// probe the keys at even steps, and call `work(row, n)` for a segment's nth probe if
/// `is_wanted(row, n)`. The time then follows the keys that there are.
template <unsigned Threads, typename Range, typename IsWanted, typename Work>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void for_each_probe(const Range& segments,
                                                                      std::size_t step,
                                                                      IsWanted is_wanted,
                                                                      Work work) {
  const std::size_t first = segments.first_key();
  const std::size_t end = segments.end_key();
  const auto at = [&](std::size_t probe, auto use) HIPLADDER_INLINE_CALLS {
    const std::size_t offset = segments.first_key() + probe * step;
    const Row row = segments.row_of(offset);
    return use(row, (offset - row.start) / step);
  };
  for_each_job<Threads>(
      end > first ? divide_rounding_up(end - first, step) : 0,
      [&](std::size_t probe) {
        return at(probe,
                  [&](Row row, std::size_t n) { return segments.holds(row) && is_wanted(row, n); });
      },
      [&](std::size_t probe) HIPLADDER_INLINE_CALLS { at(probe, work); });
}

/// The whole block calls `work(row)` for its share of the segments in range.
template <unsigned Threads, typename Work>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void for_each_segment(
    const SegmentRange& segments, Work work) {
  for_each_probe<Threads>(
      segments, segments.shortest + 1, [](Row /*row*/, std::size_t n) { return n == 0; },
      [&](Row row, std::size_t /*n*/) HIPLADDER_INLINE_CALLS { work(row); });
}

/// A segment's nth probe takes its nth tile.
template <typename Tiling, typename Range>
struct LongSegmentGrid {
  static constexpr bool has_block_for_each_tile = false;

  /// A turn can spread a segment over almost four times the tiles that it would fill.
  static constexpr unsigned step = Tiling::size / 4;

  Range segments;
  TileLaunch launch;

  constexpr LongSegmentGrid(Range all, TileLaunch next) : segments(all), launch(next) {
    segments.shortest = at_least(segments.shortest, launch.sorted_length());
  }

  [[nodiscard]] constexpr std::size_t blocks() const {
    return at_most(at_most(segments.count, most_job_blocks) * (segments.longest / step + 1),
                   most_job_blocks);
  }

  template <typename Work>
  __device__ __forceinline__ HIPLADDER_INLINE_CALLS void for_each_tile(Work work) const {
    for_each_probe<Tiling::threads>(
        segments, step,
        [&](Row row, std::size_t tile) {
          return tile < TileLaunches<Tiling>::tiles_in_row(launch, row.length);
        },
        [&](Row row, std::size_t tile) HIPLADDER_INLINE_CALLS {
          work(Assignment{row, tile});
        });
  }
};

}  // namespace hipladder::detail
