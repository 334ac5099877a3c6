// The grouping of passes into launches, at lengths that no test could run, and for any tile that
// tuning might choose.
#include <gtest/gtest.h>
#include <hipladder/detail/tile_launches.hpp>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace hipladder::detail {
namespace {

using Passes = std::vector<std::pair<unsigned, bool>>;

template <unsigned TileBits, unsigned LineBits>
struct Sizes {
  static constexpr unsigned tile_bits = TileBits;
  static constexpr unsigned line_bits = LineBits;
};

template <unsigned TileBits = 7, typename Check>
void for_each_shape(Check check) {
  SCOPED_TRACE("tile bits " + std::to_string(TileBits));
  check(Sizes<TileBits, 3>{});
  check(Sizes<TileBits, 4>{});
  check(Sizes<TileBits, 5>{});
  if constexpr (TileBits < 14) for_each_shape<TileBits + 1>(check);
}

struct Merging {
  TileLaunch launch;
  unsigned tile_bits;
  unsigned tail;
  unsigned near;
  bool flips;
};

/// The launches after the first, each with the kernel that the library picks for it.
template <typename Shape>
std::vector<Merging> merges_of(Shape /*shape*/, unsigned stages) {
  std::vector<Merging> merges;
  TileLaunch next = TileLaunches<Shape>::first();
  while ((next = TileLaunches<Shape>::after(next, stages)).work != TileWork::done) {
    merges.push_back(with_merge<Shape>(next, [&](auto merge) {
      return Merging{next, Shape::tile_bits, merge.tail, merge.near, merge.flips};
    }));
  }
  return merges;
}

Passes network_of(unsigned stages) {
  Passes passes;
  network::for_each_pass(stages,
                         [&](network::Pass pass) { passes.emplace_back(pass.bit, pass.flips); });
  return passes;
}

Passes passes_of(unsigned tile_bits, const std::vector<Merging>& merges) {
  Passes passes = network_of(tile_bits);
  for (const Merging& merge : merges) {
    // A closing launch may repeat disperses, which moves nothing.
    const unsigned tail = merge.launch.work == TileWork::close
                              ? std::min(merge.tail, passes.back().first)
                              : merge.tail;
    for (unsigned bit = tail; bit-- > 0;) passes.emplace_back(bit, false);
    for (unsigned bit = tile_bits; bit-- > merge.near;) {
      passes.emplace_back(bit - merge.near + merge.launch.far_bit,
                          merge.flips && bit + 1 == tile_bits);
    }
  }
  return passes;
}

/// Counts the tiles whose first line starts within the row.
std::size_t tiles_with_keys(const Merging& merge, std::size_t length) {
  const std::size_t far = std::size_t{1} << merge.launch.far_bit;
  const std::size_t group = far << (merge.tile_bits - merge.near);
  std::size_t tiles = 0;
  for (std::size_t start = 0; start < length; start += group) {
    for (std::size_t line = 0; line < far && start + line < length; line += 1U << merge.near)
      ++tiles;
  }
  return tiles;
}

TEST(Plan, RunsTheNetworksPassesInOrder) {
  for_each_shape([](auto shape) {
    for (unsigned stages = shape.tile_bits; stages <= 38; ++stages)
      ASSERT_EQ(passes_of(shape.tile_bits, merges_of(shape, stages)), network_of(stages)) << stages;
  });
}

TEST(Plan, LaunchesJustTheTilesThatHoldKeys) {
  for_each_shape([](auto shape) {
    const std::size_t tile = std::size_t{1} << shape.tile_bits;
    for (const std::size_t length : {tile + 1, 2 * tile, 3 * tile - 1, 64 * tile + 9, 100 * tile}) {
      for (const Merging& merge : merges_of(shape, network::stage_count(length))) {
        ASSERT_EQ(TileLaunches<decltype(shape)>::tiles_in_row(merge.launch, length),
                  tiles_with_keys(merge, length));
      }
    }
  });
}

// Long segments find their tiles by probing four times in each tile's worth of keys.
TEST(Plan, NeverSpreadsARowOverMoreThanFourTimesItsTiles) {
  for_each_shape([](auto shape) {
    for (const Merging& merge : merges_of(shape, 38)) {
      const std::size_t shortest = merge.launch.sorted_length() + 1;
      for (const std::size_t length : {shortest, 2 * shortest, 4 * shortest}) {
        ASSERT_LE(TileLaunches<decltype(shape)>::tiles_in_row(merge.launch, length),
                  length >> (shape.tile_bits - 2));
      }
    }
  });
}

// So the longest rows that the tests run on every platform, of 36 tiles, reach them all.
TEST(Plan, SixStagesPastATileTakeEveryKindOfLaunch) {
  for_each_shape([](auto shape) {
    std::set<TileWork> kinds;
    for (const Merging& merge : merges_of(shape, shape.tile_bits + 6))
      kinds.insert(merge.launch.work);
    EXPECT_EQ(kinds,
              (std::set{TileWork::open, TileWork::disperse, TileWork::turn, TileWork::close}));
  });
}

TEST(Network, CountsStagesAroundEachPowerOfTwo) {
  EXPECT_EQ(network::stage_count(0), 0U);
  for (unsigned bits = 0; bits < 64; ++bits) {
    EXPECT_EQ(network::stage_count(std::size_t{1} << bits), bits);
    EXPECT_EQ(network::stage_count((std::size_t{1} << bits) + 1), bits + 1);
  }
}

TEST(Network, WorkItemsReachEachComparatorOfAPassOnce) {
  network::for_each_pass(6, [](network::Pass pass) {
    for (std::size_t length = 0; length <= 130; ++length) {
      std::multiset<std::pair<std::size_t, std::size_t>> expected;
      for (std::size_t low = 0; low < length; ++low) {
        const std::size_t height = pass.height();
        const std::size_t high =
            pass.flips ? low + height - 1 - 2 * (low % height) : low + height / 2;
        if (low % height < height / 2 && high < length) expected.emplace(low, high);
      }
      decltype(expected) reached;
      for (std::size_t item = 0; item < pass.work_items(length); ++item) {
        const auto [low, high] = pass.comparator(item);
        if (high < length) reached.emplace(low, high);
      }
      ASSERT_EQ(reached, expected) << "length " << length << ", height " << pass.height();
    }
  });
}

}  // namespace
}  // namespace hipladder::detail
