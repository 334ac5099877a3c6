#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>
#include <thread>

#include "verify/distributions.hpp"
#include "verify/order.hpp"
#include "verify/reference_network.hpp"
#include "verify/sort_reference.hpp"

namespace hipladder::verify {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;
using Floats = std::vector<float>;
using Integers = std::vector<std::int32_t>;

constexpr float inf = std::numeric_limits<float>::infinity();
const float nan = bit_cast<float>(0x7fc00000U);
const float other_nan = bit_cast<float>(0x7fc00001U);
const float negative_nan = bit_cast<float>(0xffc00000U);

template <typename Key>
std::vector<Key> std_sorted(std::vector<Key> keys, bool increasing) {
  std::sort(keys.begin(), keys.end(), [=](Key a, Key b) { return comes_before(a, b, increasing); });
  return keys;
}

template <typename Key>
std::multiset<Bits<Key>> bits_of(const std::vector<Key>& keys) {
  std::multiset<Bits<Key>> bits;
  for (const Key key : keys) bits.insert(bit_cast<Bits<Key>>(key));
  return bits;
}

template <typename Key>
std::vector<Key> run_every_pass(const std::vector<Key>& keys, bool increasing) {
  ReferenceNetwork<Key> network(keys, increasing);
  for (unsigned stage = 0; stage < network.stages(); ++stage) {
    for (unsigned pass = 0; pass <= stage; ++pass) network.run_pass(stage, pass);
  }
  return network.keys();
}

template <typename Key>
std::string verdict(const std::vector<Key>& input, const std::vector<Key>& result,
                    bool increasing = true) {
  return SortReference<Key>(input, increasing).check(result).value_or("right");
}

TEST(Order, PutsEveryNanLastAndTiesTheZeros) {
  const std::vector<Floats> classes{{-inf}, {-1}, {-0.0F, 0.0F}, {1}, {inf}, {nan, negative_nan}};
  for (std::size_t i = 0; i < classes.size(); ++i) {
    for (std::size_t j = 0; j < classes.size(); ++j) {
      const float a = classes[i].front();
      const float b = classes[j].back();
      EXPECT_EQ(comes_before(a, b, true), i < j) << a << " " << b;
      EXPECT_EQ(comes_before(a, b, false), i > j) << a << " " << b;
      EXPECT_EQ(ties(a, b), i == j) << a << " " << b;
    }
  }
}

template <typename Key>
class EveryKeyType : public testing::Test {};
using KeyTypes =
    testing::Types<std::uint32_t, std::int32_t, float, std::uint64_t, std::int64_t, double>;
TYPED_TEST_SUITE(EveryKeyType, KeyTypes);

TYPED_TEST(EveryKeyType, BothNetworksAgreeWithStdSort) {
  for (const auto& [name, distribution] : distribution_names) {
    for (const std::size_t length : {0, 1, 2, 3, 4, 7, 16, 17, 33, 255, 256, 1000}) {
      for (const bool increasing : {true, false}) {
        SCOPED_TRACE(testing::Message() << name << " " << length << " " << increasing);
        const auto keys = generate_keys<TypeParam>(distribution, length, length);
        EXPECT_EQ(verdict(keys, std_sorted(keys, increasing), increasing), "right");

        auto stepped = run_every_pass(keys, increasing);
        stepped.resize(length);
        EXPECT_EQ(verdict(keys, stepped, increasing), "right");
        EXPECT_TRUE(bits_of(stepped) == bits_of(keys));
      }
    }
  }
}

TEST(SortReference, AgreesWithStdSortAcrossTiles) {
  // The last two lengths have stages that need more than one sweep of rows.
  for (const std::size_t length : {32767, 32768, 32769, 200000, 1 << 20, (1 << 20) + 1}) {
    const auto floats = generate_keys<float>(Distribution::bits, length, 1);
    EXPECT_EQ(verdict(floats, std_sorted(floats, true)), "right") << length;
    const auto integers = generate_keys<std::uint64_t>(Distribution::bits, length, 2);
    EXPECT_EQ(verdict(integers, std_sorted(integers, false), false), "right") << length;
  }
}

TEST(SortReference, SortsEveryZeroOneInput) {
  constexpr unsigned length = 16;
  for (unsigned pattern = 0; pattern < 1U << length; ++pattern) {
    Integers keys;
    for (unsigned bit = 0; bit < length; ++bit) keys.push_back((pattern >> bit) % 2 == 1 ? 1 : 0);
    ASSERT_EQ(verdict(keys, std_sorted(keys, true)), "right") << pattern;
  }
}

TEST(SortReference, NamesTheFirstWrongKey) {
  const struct {
    Floats input;
    Floats result;
    const char* verdict;
  } cases[] = {
      {{3, 1, 2}, {1, 3, 2}, "index 1: found 3, expected 2"},
      {{3, 1, 2}, {1, 2, 2}, "index 2: found 2, expected 3"},
      {{3, 1, 2}, {1, 2}, "found 2 keys, expected 3"},
      {{0.1F}, {0.10000001F}, "index 0: found 0.10000001, expected 0.1"},
      {{1, negative_nan}, {negative_nan, 1}, "index 0: found nan (0xffc00000), expected 1"},
      {{-0.0F, 0}, {0, 0}, "index 1: found 0, expected -0"},
      {{-0.0F, 0, 0}, {-0.0F, 0, -0.0F}, "index 2: found -0, expected 0"},
      {{0, 1, 2}, {-0.0F, 2, 1}, "index 0: found -0, expected 0"},
      {{nan}, {other_nan}, "index 0: found nan (0x7fc00001), expected nan (0x7fc00000)"},
      {{0, nan, other_nan},
       {0, other_nan, other_nan},
       "index 2: found nan (0x7fc00001), expected nan (0x7fc00000)"},
  };
  for (const auto& wrong : cases) EXPECT_EQ(verdict(wrong.input, wrong.result), wrong.verdict);
  EXPECT_EQ(verdict<std::int32_t>({-1, 1}, {-1, 1}, false), "index 0: found -1, expected 1");
}

TEST(SortReference, AcceptsTiedKeysInAnyArrangement) {
  const Floats input{nan, 0, negative_nan, -0.0F, other_nan, inf, 0};
  EXPECT_EQ(verdict(input, {0, -0.0F, 0, inf, other_nan, negative_nan, nan}), "right");
  EXPECT_EQ(verdict(input, {0, 0, -0.0F, inf, negative_nan, nan, other_nan}), "right");
  EXPECT_EQ(verdict(input, {nan, other_nan, negative_nan, inf, -0.0F, 0, 0}, false), "right");
}

TEST(SortReference, ReportsRisingProgressOnTheCallingThread) {
  const auto caller = std::this_thread::get_id();
  std::vector<double> fractions;
  const SortReference<float> reference(Floats(1 << 20), true, [&](double fraction) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    fractions.push_back(fraction);
  });
  ASSERT_GT(fractions.size(), 1U);
  EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()));
  EXPECT_EQ(fractions.back(), 1.0);
}

TEST(SortReference, NeedsOnePaddedCopyAndABitForEachFloat) {
  EXPECT_EQ(SortReference<std::uint32_t>::bytes_needed(0), 0U);
  EXPECT_EQ(SortReference<std::uint32_t>::bytes_needed(1ULL << 31), 1ULL << 33);
  EXPECT_EQ(SortReference<double>::bytes_needed(1000), 1024U * 8 + 125);
}

TEST(ReferenceNetwork, AlternatesItsRuns) {
  ReferenceNetwork<std::int32_t> network({8, 7, 6, 5, 1, 2, 3, 4}, true);
  network.run_pass(0, 0);
  EXPECT_EQ(network.keys(), (Integers{7, 8, 6, 5, 1, 2, 4, 3}));
  network.run_pass(1, 0);
  EXPECT_EQ(network.keys(), (Integers{6, 5, 7, 8, 4, 3, 1, 2}));
  network.run_pass(1, 1);
  EXPECT_EQ(network.keys(), (Integers{5, 6, 7, 8, 4, 3, 2, 1}));
  EXPECT_THROW(network.run_pass(3, 0), std::out_of_range);
  EXPECT_THROW(network.run_pass(1, 2), std::out_of_range);
}

TEST(ReferenceNetwork, PadsWithKeysThatSortLast) {
  EXPECT_EQ(run_every_pass<std::int32_t>({3, 1, 2}, true), (Integers{1, 2, 3, INT32_MAX}));
  EXPECT_EQ(run_every_pass<float>({3, 1, 2}, false), (Floats{3, 2, 1, -inf}));
}

TEST(ReferenceNetwork, NamesTheFirstComparatorThatDiffers) {
  const ReferenceNetwork<float> network({0, 1, 2, 3, 4, 5, 6, nan}, true);
  EXPECT_FALSE(network.first_difference({-0.0F, 1, 2, 3, 4, 5, 6, negative_nan}, 1, 0));

  const auto difference = network.first_difference({0, 1, 2, 3, 4, 9, 8, nan}, 1, 0)
                              .value_or(ComparatorDifference<float>{});
  EXPECT_THAT(difference, testing::FieldsAre(2, 4, 6, 4, 8, 4, 6));
  EXPECT_THROW((void)network.first_difference({0, 1}, 1, 0), std::invalid_argument);
}

TEST(Distributions, FollowTheEngineThatTheStandardFixes) {
  // The standard gives the 10,000th number of mt19937_64 from its default seed.
  constexpr std::uint64_t number = 9981545732273789042U;
  EXPECT_EQ(generate_keys<std::uint64_t>(Distribution::bits, 10000, 5489).back(), number);
  EXPECT_EQ(generate_keys<float>(Distribution::uniform, 10000, 5489).back(), number % 10000);
  EXPECT_NE(generate_keys<std::uint64_t>(Distribution::bits, 10000, 16).back(), number);
}

TEST(Distributions, AreWhatTheirNamesSay) {
  const auto values = [](Distribution distribution, std::size_t length) {
    const auto keys = generate_keys<std::int32_t>(distribution, length, 16);
    return std::set<std::int32_t>(keys.begin(), keys.end());
  };
  EXPECT_EQ(generate_keys<float>(Distribution::sorted, 3, 16), (Floats{0, 1, 2}));
  EXPECT_EQ(generate_keys<float>(Distribution::reversed, 3, 16), (Floats{2, 1, 0}));
  EXPECT_EQ(values(Distribution::equal, 256).size(), 1U);
  EXPECT_THAT(values(Distribution::few, 256), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(values(Distribution::extremes, 256), IsSupersetOf({INT32_MIN, -1, 0, INT32_MAX}));

  const auto uniform = values(Distribution::uniform, 256);
  EXPECT_GT(uniform.size(), 128U);
  EXPECT_GE(*uniform.begin(), 0);
  EXPECT_LE(*uniform.rbegin(), 255);

  constexpr float largest = std::numeric_limits<float>::max();
  const auto found = bits_of(generate_keys<float>(Distribution::extremes, 256, 16));
  const auto wanted = bits_of<float>({nan, negative_nan, inf, -inf, 0, -0.0F, largest, -largest});
  EXPECT_TRUE(std::includes(found.begin(), found.end(), wanted.begin(), wanted.end()));
}

}  // namespace
}  // namespace hipladder::verify
