// The library's kernels that no sample reaches. A finding makes the test's process exit with 1.
#include <gtest/gtest.h>
#include <hipladder/block.hpp>
#include <hipladder/sort.hpp>
#include <hipladder/wave.hpp>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "common/hip/device_buffer.hpp"
#include "tests/support/devices.hpp"

namespace hipladder {
namespace {

using Lengths = std::vector<unsigned>;

constexpr unsigned threads = 128;

class CheckedLibrary : public OnEachDevice {
 protected:
  /// `sort` gets keys and their segments, and must sort those of at most `longest` keys.
  template <typename Sort>
  static void expect_sorted(const Lengths& lengths, std::size_t longest, Sort sort) {
    std::vector<unsigned> offsets(lengths.size() + 1);
    std::partial_sum(lengths.begin(), lengths.end(), offsets.begin() + 1);
    std::vector<int> expected(offsets.back());
    std::iota(expected.begin(), expected.end(), 0);
    std::shuffle(expected.begin(), expected.end(), std::mt19937(device()));

    const Stream stream;
    const DeviceBuffer<int> keys(expected, stream);
    const DeviceBuffer<unsigned> device_offsets(offsets, stream);
    ASSERT_EQ(sort(keys.data(), device_offsets.data()), hipSuccess);
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      if (lengths[i] > longest) continue;
      std::sort(expected.begin() + offsets[i], expected.begin() + offsets[i + 1]);
    }
    EXPECT_TRUE(keys.download(stream) == expected);
  }

  static void expect_sorted_segments(const Lengths& lengths, std::size_t longest) {
    expect_sorted(lengths, longest, [&](int* keys, const unsigned* offsets) {
      return sort(keys, Segments{lengths.size(), offsets, longest});
    });
  }
};
INSTANTIATE_ON_DEVICES(CheckedLibrary);

TEST_P(CheckedLibrary, SegmentsOfEveryKind) {
  expect_sorted_segments({0, 1, 33, 1024, 0, 1025, 8193, 7, 40001}, 40001);
}

TEST_P(CheckedLibrary, BlocksThatTakeSeveralLongSegments) {
  // The one that is too long makes the probes wrap around the grid, onto the third.
  expect_sorted_segments({9000, 20000, 9000}, 9000);
}

/// A call needs four million short segments before a block takes a second, and its sort happens to
/// end in the layout that it starts with. This work leans on the barrier between two tiles.
__global__ void reverse_twice(int* keys, detail::ShortSegmentGrid grid) {
  __shared__ int tile[threads];
  grid.for_each_tile([&](detail::Assignment own) {
    tile[threadIdx.x] = keys[own.row.start + threads - 1 - threadIdx.x];
    __syncthreads();
    keys[own.row.start + threadIdx.x] = tile[threads - 1 - threadIdx.x];
  });
}

TEST_P(CheckedLibrary, BlocksThatTakeSeveralShortSegments) {
  expect_sorted(Lengths(3, threads), threads, [](int* keys, const unsigned* offsets) {
    const Segments segments{3, offsets, threads};
    const hipError_t status = sort(keys, segments);
    hipLaunchKernelGGL(reverse_twice, 1, threads, 0, nullptr, keys,
                       detail::ShortSegmentGrid{detail::lists_of(segments)});
    return status;
  });
}

struct Bulky {
  char bytes[300];
};

TEST_P(CheckedLibrary, PairsTooLargeForATile) {
  const Stream stream;
  const DeviceBuffer<Bulky> values(std::vector<Bulky>(3 * 77), stream);
  expect_sorted({77, 77, 77}, 77, [&](int* keys, const unsigned* /*offsets*/) {
    return sort_pairs(keys, values.data(), Rows{3, 77});
  });
}

template <bool in_block, unsigned per_thread>
__global__ void sort_in_kernel(int* keys) {
  int own[per_thread];
  int* const first = keys + (blockIdx.x * threads + threadIdx.x) * per_thread;
  for (unsigned i = 0; i < per_thread; ++i) own[i] = first[i];
  if constexpr (in_block) {
    using Sort = BlockSort<int, threads, per_thread>;
    __shared__ typename Sort::Storage storage;
    Sort::sort(storage, own);
  } else {
    wave_sort(own, Ascending{}, narrowest_wave);
  }
  for (unsigned i = 0; i < per_thread; ++i) first[i] = own[i];
}

template <bool in_block, unsigned per_thread>
hipError_t launch_two_blocks(int* keys, const unsigned* /*offsets*/) {
  hipLaunchKernelGGL((sort_in_kernel<in_block, per_thread>), 2, threads, 0, nullptr, keys);
  return hipGetLastError();
}

TEST_P(CheckedLibrary, BlockSort) {
  expect_sorted(Lengths(2, threads * 3), SIZE_MAX, launch_two_blocks<true, 3>);
}

TEST_P(CheckedLibrary, WaveSort) {
  expect_sorted(Lengths(2 * threads / narrowest_wave, narrowest_wave * 4), SIZE_MAX,
                launch_two_blocks<false, 4>);
}

}  // namespace
}  // namespace hipladder
