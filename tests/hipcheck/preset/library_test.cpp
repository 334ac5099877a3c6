// The library's kernels that no sample reaches. A finding makes the test's process exit with 1.
#include <gtest/gtest.h>
#include <hipladder/block.hpp>
#include <hipladder/sort.hpp>
#include <hipladder/wave.hpp>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "common/hip/device_buffer.hpp"
#include "tests/support/devices.hpp"

namespace hipladder {
namespace {

using Lengths = std::vector<unsigned>;

constexpr unsigned threads = 128;

int even(int number) { return number; }
int crowded(int number) { return INT_MAX / (number + 1); }
int clustered(int number) { return (number % 16 << 27) + number / 16; }
int repeated(int number) { return number / 100; }

/// Runs a plan in as much scratch as it takes.
template <typename Plan>
hipError_t run_plan(Plan plan) {
  const DeviceBuffer<char> scratch(detail::DryRun(plan, true).scratch.bytes());
  return detail::RealRun(plan, scratch.data(), nullptr).status;
}

class CheckedLibrary : public OnEachDevice {
 protected:
  /// `sort` gets keys and their segments, and must sort each of those.
  template <typename Sort>
  static void expect_sorted(const Lengths& lengths, Sort sort, int (*key_at)(int) = even) {
    std::vector<unsigned> offsets(lengths.size() + 1);
    std::partial_sum(lengths.begin(), lengths.end(), offsets.begin() + 1);
    std::vector<int> expected(offsets.back());
    std::iota(expected.begin(), expected.end(), 0);
    for (int& key : expected) key = key_at(key);
    std::shuffle(expected.begin(), expected.end(), std::mt19937(device()));

    const Stream stream;
    const DeviceBuffer<int> keys(expected, stream);
    const DeviceBuffer<unsigned> device_offsets(offsets, stream);
    ASSERT_EQ(sort(keys.data(), device_offsets.data()), hipSuccess);
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      std::sort(expected.begin() + offsets[i], expected.begin() + offsets[i + 1]);
    }
    EXPECT_TRUE(keys.download(stream) == expected);
  }

  static void expect_sorted_segments(const Lengths& lengths, std::size_t longest) {
    expect_sorted(lengths, [&](int* keys, const unsigned* offsets) {
      return sort(keys, Segments{lengths.size(), offsets, longest});
    });
  }
};
INSTANTIATE_ON_DEVICES(CheckedLibrary);

TEST_P(CheckedLibrary, SegmentsOfEveryKind) {
  expect_sorted_segments({0, 1, 33, 1024, 0, 1025, 8193, 7, 40001}, 40001);
}

TEST_P(CheckedLibrary, SegmentPastTheHint) { expect_sorted_segments({5, 8193}, 5); }

TEST_P(CheckedLibrary, ShortSegmentsInSeveralTiles) {
  Lengths lengths(70, 5);
  lengths.insert(lengths.end(), 20, 1025);
  expect_sorted_segments(lengths, 1025);
}

/// Among so many, a block takes two, and the second tile starts with no trade.
TEST_P(CheckedLibrary, TwoTilesOfLongerSegmentsInOneBlock) {
  Lengths lengths{5000, 1000};
  lengths.resize(2049);
  expect_sorted_segments(lengths, 8192);
}

/// A call needs millions of keys before a block takes a second job. This work leans on the barriers
/// between two jobs, and between two looks at them.
__global__ void reverse_in_jobs(int* keys) {
  __shared__ int tile[threads];
  const auto is_real = [](std::size_t job) { return job < 3 || job == threads; };
  detail::for_each_job<threads>(threads + 1, is_real, [&](std::size_t /*job*/) {
    tile[threadIdx.x] = keys[threadIdx.x];
    __syncthreads();
    keys[threadIdx.x] = tile[threads - 1 - threadIdx.x];
  });
}

TEST_P(CheckedLibrary, JobsOfOneBlock) {
  expect_sorted({threads}, [](int* keys, const unsigned* /*offsets*/) {
    const hipError_t status = sort(keys, threads);
    hipLaunchKernelGGL(reverse_in_jobs, 1, threads, 0, nullptr, keys);
    return status;
  });
}

TEST_P(CheckedLibrary, RowOfTwoTiles) {
  // `sort` would spread so small a job over several blocks.
  expect_sorted({16000}, [](int* keys, const unsigned* /*offsets*/) {
    using Memory = detail::Columns<unsigned, detail::NoValue>;
    using Rule = detail::ByCode<unsigned>;
    return run_plan([&](auto& run) {
      detail::sort_rows_with<detail::Tiles<Memory, Rule>::Huge>(
          run, Memory{reinterpret_cast<unsigned*>(keys), nullptr}, Rule{codec_for<int>(true)},
          {1, 16000, 16000});
    });
  });
}

/// Two levels, with a small sample and a large one, and then buckets that overflow. Each for every
/// kind of spread.
TEST_P(CheckedLibrary, Partition) {
  for (const auto options :
       {detail::PartitionOptions{0, 4, 50, 128}, detail::PartitionOptions{0, 512, 400}}) {
    constexpr PitchedRows rows{1, 30000, 30000};
    const auto partition = [&](int* keys, const unsigned* /*offsets*/) {
      return run_plan([&](auto& run) {
        detail::sort_by_partition(run, keys, static_cast<detail::NoValue*>(nullptr), rows,
                                  Ascending{}, options);
      });
    };
    for (const auto key_at : {even, crowded, repeated})
      expect_sorted({rows.length}, partition, key_at);
  }
}

/// The even keys take two passes of the radix sort, and the clustered ones four. In the partition
/// those fill bins that have to be split.
TEST_P(CheckedLibrary, ArgsortsOfALongRow) {
  constexpr PitchedRows rows{1, 13001, 13001};
  const DeviceBuffer<std::uint32_t> indices(rows.length);
  const auto rule = detail::OrderTraits<int, Ascending>::stable_rule({});
  const auto argsort_by = [&](auto plan) {
    return [&, plan](int* keys, const unsigned* /*offsets*/) {
      const auto memory = detail::indexed_for<decltype(rule)>(keys, {indices.data(), false});
      return run_plan([&](auto& run) { plan(run, memory); });
    };
  };
  const auto by_passes = argsort_by([&](auto& run, auto memory) {
    detail::counting_sort(run, detail::sides_of(run, memory, rows, true),
                          detail::TyingCodec<unsigned>{rule});
  });
  const auto by_partition = argsort_by([&](auto& run, auto memory) {
    detail::partition(run, detail::sides_of(run, memory, rows, true), rule, {rows.length});
  });
  for (const auto key_at : {even, clustered}) expect_sorted({rows.length}, by_passes, key_at);
  expect_sorted({rows.length}, by_partition, clustered);
  expect_sorted({rows.length}, argsort_by([&](auto& run, auto memory) {
                  detail::count_each_row(run, memory, detail::TyingCodec<unsigned>{rule}, rows);
                }));
}

struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

TEST_P(CheckedLibrary, TopKOfASegmentInTurns) {
  constexpr unsigned length = 4100;
  const DeviceBuffer<int> top(length);
  const DeviceBuffer<int> indices(length);
  expect_sorted({length}, [&](int* keys, const unsigned* offsets) {
    const hipError_t status = top_k(keys, Segments{1, offsets, length}, length, top.data(),
                                    indices.data(), nullptr, Less{});
    HIP_CHECK(hipMemcpy(keys, top.data(), length * sizeof(int), hipMemcpyDeviceToDevice));
    return status;
  });
}

struct Bulky {
  char bytes[300];
};

TEST_P(CheckedLibrary, PairsTooLargeForATile) {
  const Stream stream;
  const DeviceBuffer<Bulky> values(std::vector<Bulky>(3 * 77), stream);
  expect_sorted({77, 77, 77}, [&](int* keys, const unsigned* /*offsets*/) {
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
  expect_sorted(Lengths(2, threads * 3), launch_two_blocks<true, 3>);
}

TEST_P(CheckedLibrary, WaveSort) {
  expect_sorted(Lengths(2 * threads / narrowest_wave, narrowest_wave * 4),
                launch_two_blocks<false, 4>);
}

}  // namespace
}  // namespace hipladder
