#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "tools/sorting_network/formats.hpp"
#include "tools/sorting_network/layout.hpp"
#include "tools/sorting_network/proof.hpp"
#include "verify/zero_one.hpp"

namespace hipladder::network {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Pair;
using verify::find_counterexample;
using Comparators = std::vector<verify::Comparator>;

Comparators comparators_of(const Listing& listing) {
  Comparators all;
  for (const ListedLaunch& launch : listing.launches) {
    for (const ListedPass& pass : launch.passes) {
      for (const auto [low, high] : pass.comparators) all.push_back({low, high});
    }
  }
  return all;
}

/// The prover's job, done the plain way: one input at a time.
std::optional<verify::Counterexample> try_each_input(unsigned wires, const Comparators& all) {
  for (std::uint32_t input = 0; input < 1U << wires; ++input) {
    std::vector<unsigned> keys(wires);
    for (unsigned wire = 0; wire < wires; ++wire) keys[wire] = (input >> wire) % 2;
    for (const auto [low, high] : all) {
      if (keys[low] > keys[high]) std::swap(keys[low], keys[high]);
    }
    if (std::is_sorted(keys.begin(), keys.end())) continue;
    std::uint32_t output = 0;
    for (unsigned wire = 0; wire < wires; ++wire) output |= keys[wire] << wire;
    return verify::Counterexample{input, output};
  }
  return std::nullopt;
}

Comparators without(Comparators all, std::size_t index) {
  all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
  return all;
}

std::size_t occurrences(const std::string& text, const std::string& piece) {
  std::size_t count = 0;
  for (auto at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

TEST(ZeroOne, RefutesSixteenKeysWithAnyComparatorRemoved) {
  const Comparators all = comparators_of(list_network(16, 2));
  ASSERT_EQ(all.size(), 80U);
  EXPECT_FALSE(find_counterexample(16, all));
  for (std::size_t index = 0; index < all.size(); ++index) {
    EXPECT_TRUE(find_counterexample(16, without(all, index))) << index;
  }
}

// Where the length is no power of two, some comparators are not needed.
TEST(ZeroOne, AgreesWithTryingEachInput) {
  for (unsigned wires = 2; wires <= 13; ++wires) {
    const Comparators all = comparators_of(list_network(wires, 1));
    for (std::size_t index = 0; index < all.size(); ++index) {
      SCOPED_TRACE(testing::Message() << wires << " wires without comparator " << index);
      const auto found = find_counterexample(wires, without(all, index));
      const auto expected = try_each_input(wires, without(all, index));
      ASSERT_EQ(found.has_value(), expected.has_value());
      if (!found) continue;
      EXPECT_EQ(found->input, expected->input);
      EXPECT_EQ(found->output, expected->output);
    }
  }
}

// Sorts all but the last wire, and then carries the last key down to wire 1, one short of the end.
// That fails on one input only: ones on all the other wires.
TEST(ZeroOne, FindsALoneCounterexampleInAMiddleBatch) {
  constexpr unsigned wires = 24;
  Comparators all = comparators_of(list_network(wires - 1, 1));
  for (unsigned high = wires - 1; high > 1; --high) all.push_back({high - 1, high});

  const auto found = find_counterexample(wires, all);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->input, 0x7fffffU);
  EXPECT_EQ(found->output, 0xfffffdU);
}

TEST(ZeroOne, ChecksTheLastOfThirtyTwoWires) {
  const auto found = find_counterexample(32, comparators_of(list_network(31, 1)));
  ASSERT_TRUE(found);
  EXPECT_EQ(found->input, 1U);
  EXPECT_EQ(found->output, 1U << 30);
}

TEST(ZeroOne, RefusesWhatItCannotProve) {
  EXPECT_THROW(find_counterexample(33, {}), std::invalid_argument);
  EXPECT_THROW(find_counterexample(4, {{1, 4}}), std::invalid_argument);
  EXPECT_THROW(find_counterexample(4, {{2, 2}}), std::invalid_argument);
}

TEST(NetworkProof, HoldsForEveryLengthAndWorkgroup) {
  for (unsigned length = 1; length <= 22; ++length) {
    for (unsigned workgroup = 1; workgroup <= 16; workgroup *= 2) {
      EXPECT_TRUE(prove(list_network(length, workgroup)).holds) << length << ' ' << workgroup;
    }
  }
}

TEST(NetworkProof, ShowsACounterexample) {
  Listing listing = list_network(4, 2);
  listing.launches.back().passes.back().comparators.pop_back();
  const Proof proof = prove(listing);
  EXPECT_FALSE(proof.holds);
  EXPECT_THAT(proof.text, EndsWith("1000 comes out as 0010\nFAILED\n"));
}

TEST(NetworkListing, GroupsSixteenKeysIntoSixLaunches) {
  std::vector<std::pair<std::string_view, std::size_t>> launches;
  for (const ListedLaunch& launch : list_network(16, 2).launches) {
    launches.emplace_back(name_of(launch.kind), launch.passes.size());
  }
  EXPECT_THAT(launches,
              ElementsAre(Pair("local_sort", 3), Pair("big_flip", 1), Pair("local_disperse", 2),
                          Pair("big_flip", 1), Pair("big_disperse", 1), Pair("local_disperse", 2)));
}

TEST(NetworkListing, NeedsOneLaunchIfAWorkgroupHoldsEveryKey) {
  EXPECT_EQ(describe_counts(list_network(16, 8)), "80 comparators, 10 passes, 1 launch");
  EXPECT_EQ(describe_counts(list_network(1, 1024)), "0 comparators, 0 passes, 1 launch");
  EXPECT_EQ(list_network(17, 8).launches.size(), 3U);
}

TEST(NetworkLayout, NeverOverlapsTwoLinks) {
  for (const unsigned length : {13U, 64U, 65U, 1000U}) {
    const Rows rows(length);
    const Listing listing = list_network(length, max_workgroup);
    for (const ListedPass& pass : listing.launches.front().passes) {
      const PassLayout layout = lay_out(pass, rows);
      std::vector<unsigned> uses(layout.columns * rows.count);
      for (const Link& link : layout.links) {
        for (unsigned row = link.top; row <= link.bottom; ++row) {
          ASSERT_EQ(++uses.at(row * layout.columns + link.column), 1U) << describe(pass);
        }
      }
    }
  }
}

TEST(NetworkJson, HasAPassPerLine) {
  EXPECT_EQ(to_json(list_network(1, 1)), R"({"launches": [
  {"kind": "local_sort", "passes": []}
]}
)");
  EXPECT_EQ(to_json(list_network(4, 1)), R"({"launches": [
  {"kind": "local_sort", "passes": [
    [[0, 1], [2, 3]]]},
  {"kind": "big_flip", "passes": [
    [[0, 3], [1, 2]]]},
  {"kind": "local_disperse", "passes": [
    [[0, 1], [2, 3]]]}
]}
)");
}

TEST(NetworkText, ListsDrawsAndCounts) {
  EXPECT_EQ(to_text(list_network(4, 1)), R"(launch 1: local_sort
  stage 0, pass 0: flip of height 2
    0:1 2:3
launch 2: big_flip
  stage 1, pass 0: flip of height 4
    0:3 1:2
launch 3: local_disperse
  stage 1, pass 1: disperse of height 2
    0:1 2:3

     L1   L2     L3
   0 ──┬─ ──┬─── ──┬─
   1 ──┴─ ──┼─┬─ ──┴─
   2 ──┬─ ──┼─┴─ ──┬─
   3 ──┴─ ──┴─── ──┴─

4 keys, workgroup of 1: 6 comparators, 3 passes, 3 launches
)");
}

TEST(NetworkText, FitsEightyColumnsAtAnyLength) {
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  for (const unsigned length : {1U, 33U, 64U, 65U, max_listed_length}) {
    std::istringstream text(to_text(list_network(length, 4)));
    for (std::string line; std::getline(text, line);) {
      ASSERT_LE(std::count_if(line.begin(), line.end(), starts_character), 80) << line;
    }
  }
}

TEST(NetworkPictures, DrawEveryComparator) {
  for (const unsigned length : {1U, 11U, max_single_wires}) {
    const Listing listing = list_network(length, 2);
    EXPECT_EQ(occurrences(to_text(listing), "┬"), listing.comparator_count());
    EXPECT_EQ(occurrences(to_svg(listing), "<circle"), 2 * listing.comparator_count());
  }
}

TEST(NetworkSvg, NamesTheLaunches) {
  const std::string svg = to_svg(list_network(16, 2));
  for (const char* name :
       {"1: local_sort", "4: big_flip", "5: big_disperse", "6: local_disperse"}) {
    EXPECT_THAT(svg, HasSubstr(name));
  }
}

TEST(NetworkSvg, BundlesTheWiresOfALongNetwork) {
  const std::string svg = to_svg(list_network(max_listed_length, 1));
  EXPECT_THAT(svg, HasSubstr("a bundle of up to 256 wires"));
  EXPECT_LT(svg.size(), 300'000U);
}

}  // namespace
}  // namespace hipladder::network
