#include "verify/blocked_network.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <future>
#include <thread>

#include "verify/stages.hpp"

// A pass is named here by its bit: it compares wires whose indices differ in that bit alone.
// Stage s runs bits s down to 0, and points downwards on the wires that have bit s+1 set.

namespace hipladder::verify {
namespace {

// A tile is the 2^15 keys that one core keeps in its own cache for several passes. For long
// distances it is made of up to 2^4 separate rows, which leaves rows long enough to prefetch.
constexpr unsigned tile_bits = 15;
constexpr unsigned most_row_bits = 4;

constexpr std::size_t power_of_two(unsigned bit) { return std::size_t{1} << bit; }

/// One trip through memory: bits `high` down to `low` of a stage, a tile at a time.
struct Sweep {
  unsigned stage;
  unsigned high;
  unsigned low;

  /// The stages that fit in a tile all share the first sweep.
  [[nodiscard]] unsigned first_stage() const { return stage < tile_bits ? 0 : stage; }
};

std::vector<Sweep> plan_sweeps(unsigned stages) {
  const unsigned top_of_tile = std::min(stages, tile_bits) - 1;
  std::vector<Sweep> sweeps;
  for (unsigned stage = top_of_tile; stage < stages; ++stage) {
    for (unsigned high = stage; high >= tile_bits; high = sweeps.back().low - 1) {
      sweeps.push_back({stage, high, std::max(tile_bits, high + 1 - most_row_bits)});
    }
    sweeps.push_back({stage, top_of_tile, 0});
  }
  return sweeps;
}

template <typename Integer>
void order_rows(Integer* __restrict lesser, Integer* __restrict greater, std::size_t length) {
  for (std::size_t column = 0; column < length; ++column) {
    const Integer a = lesser[column];
    const Integer b = greater[column];
    lesser[column] = a < b ? a : b;
    greater[column] = a < b ? b : a;
  }
}

/// A distance shorter than a vector is vectorised only if the compiler knows it.
template <std::size_t distance, bool flipped, typename Integer>
void short_pass(Integer* run, std::size_t length) {
  for (std::size_t group = 0; group < length; group += 2 * distance) {
    for (std::size_t offset = 0; offset < distance; ++offset) {
      const Integer a = run[group + offset];
      const Integer b = run[group + offset + distance];
      run[group + offset + (flipped ? distance : 0)] = a < b ? a : b;
      run[group + offset + (flipped ? 0 : distance)] = a < b ? b : a;
    }
  }
}

/// Every pass that stays within a run of keys whose comparators all point the same way.
template <bool flipped, typename Integer>
void merge_run(Integer* run, std::size_t length) {
  for (std::size_t distance = length / 2; distance > 8; distance /= 2) {
    for (Integer* left = run; left != run + length; left += 2 * distance) {
      order_rows(flipped ? left + distance : left, flipped ? left : left + distance, distance);
    }
  }
  if (length > 8) short_pass<8, flipped>(run, length);
  if (length > 4) short_pass<4, flipped>(run, length);
  if (length > 2) short_pass<2, flipped>(run, length);
  short_pass<1, flipped>(run, length);
}

bool is_flipped(std::size_t wire, unsigned stage) { return (wire >> (stage + 1)) % 2 == 1; }

template <typename Integer>
void run_contiguous_tile(Integer* ranks, Sweep sweep, std::size_t tile) {
  const std::size_t tile_length = power_of_two(sweep.high + 1);
  for (unsigned stage = sweep.first_stage(); stage <= sweep.stage; ++stage) {
    const std::size_t run_length = std::min(power_of_two(stage + 1), tile_length);
    for (std::size_t run = tile * tile_length; run < (tile + 1) * tile_length; run += run_length) {
      if (is_flipped(run, stage)) {
        merge_run<true>(ranks + run, run_length);
      } else {
        merge_run<false>(ranks + run, run_length);
      }
    }
  }
}

template <typename Integer>
void run_tile_of_rows(Integer* ranks, Sweep sweep, std::size_t tile) {
  const std::size_t stride = power_of_two(sweep.low);
  const std::size_t rows = power_of_two(sweep.high + 1 - sweep.low);
  const std::size_t row_length = power_of_two(tile_bits) / rows;
  const std::size_t column = tile * row_length;
  const std::size_t first = column / stride * stride * rows + column % stride;
  const bool flipped = is_flipped(first, sweep.stage);

  for (std::size_t rows_apart = rows / 2; rows_apart > 0; rows_apart /= 2) {
    for (std::size_t row = 0; row < rows; ++row) {
      if ((row & rows_apart) != 0) continue;
      Integer* left = ranks + first + row * stride;
      Integer* right = left + rows_apart * stride;
      order_rows(flipped ? right : left, flipped ? left : right, row_length);
    }
  }
}

template <typename Integer>
void run_tile(Integer* ranks, Sweep sweep, std::size_t tile) {
  if (sweep.low == 0) {
    run_contiguous_tile(ranks, sweep, tile);
  } else {
    run_tile_of_rows(ranks, sweep, tile);
  }
}

// Baseline x86-64 has no vector minimum of 32 bits and no vector comparison of 64, so the same
// loops are compiled a second time for the processors that have them.
#ifdef __x86_64__
template <typename Integer>
[[gnu::target("avx2"), gnu::flatten]] void run_tile_with_avx2(Integer* ranks, Sweep sweep,
                                                              std::size_t tile) {
  run_tile(ranks, sweep, tile);
}
#endif

template <typename Integer>
auto fastest_run_tile() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return &run_tile_with_avx2<Integer>;
#endif
  return &run_tile<Integer>;
}

/// Runs `work` on tiles 0 to `tiles`-1 on all cores. This thread takes part, and calls `report`
/// with each tile that it has finished.
void for_each_tile(std::size_t tiles, const std::function<void(std::size_t)>& work,
                   const std::function<void(std::size_t)>& report) {
  std::atomic<std::size_t> next_tile{0};
  const auto take_tiles = [&](bool reports) {
    for (std::size_t tile = next_tile++; tile < tiles; tile = next_tile++) {
      work(tile);
      if (reports) report(tile);
    }
  };

  // A future joins its thread when destroyed, also if `report` throws.
  static const std::size_t cores = std::thread::hardware_concurrency();
  std::vector<std::future<void>> others;
  for (std::size_t core = 1; core < std::min(cores, tiles); ++core) {
    others.push_back(std::async(std::launch::async, take_tiles, false));
  }
  take_tiles(true);
}

}  // namespace

template <typename Integer>
void run_blocked_network(std::vector<Integer>& ranks, const Progress& progress) {
  if (ranks.size() > 1) {
    const std::vector<Sweep> sweeps = plan_sweeps(stages_for(ranks.size()));
    const std::size_t tiles = std::max<std::size_t>(ranks.size() >> tile_bits, 1);
    const auto all_tiles = static_cast<double>(sweeps.size() * tiles);
    const auto run = fastest_run_tile<Integer>();
    for (std::size_t done = 0; done < sweeps.size(); ++done) {
      for_each_tile(
          tiles, [&](std::size_t tile) { run(ranks.data(), sweeps[done], tile); },
          [&](std::size_t tile) {
            if (progress) progress(static_cast<double>(done * tiles + tile) / all_tiles);
          });
    }
  }
  if (progress) progress(1.0);
}

template void run_blocked_network(std::vector<std::int32_t>&, const Progress&);
template void run_blocked_network(std::vector<std::int64_t>&, const Progress&);

}  // namespace hipladder::verify
