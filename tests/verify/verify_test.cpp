#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>

#include "verify/distributions.hpp"
#include "verify/order.hpp"
#include "verify/rank.hpp"
#include "verify/sort_reference.hpp"
#include "verify/untouched.hpp"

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
std::vector<Key> sorted_by_order(std::vector<Key> keys, bool increasing) {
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
std::string verdict(const std::vector<Key>& input, const std::vector<Key>& result,
                    bool increasing = true) {
  return check_sort(result, bitonic_network(input, increasing), increasing).value_or("right");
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

TYPED_TEST(EveryKeyType, BothReferencesAgreeWithTheOrder) {
  for (const auto& [name, distribution] : distribution_names) {
    for (const std::size_t length : {0, 1, 2, 3, 4, 7, 16, 17, 33, 255, 256, 1000}) {
      for (const bool increasing : {true, false}) {
        SCOPED_TRACE(testing::Message() << name << " " << length << " " << increasing);
        const auto keys = generate_keys<TypeParam>(distribution, length, length);
        EXPECT_EQ(verdict(keys, sorted_by_order(keys, increasing), increasing), "right");

        const auto by_network = bitonic_network(keys, increasing);
        EXPECT_EQ(check_untouched(std_sorted(keys, increasing), by_network), std::nullopt);
        EXPECT_TRUE(bits_of(by_network) == bits_of(keys));
      }
    }
  }
}

TEST(SortReference, AgreesWithStdSortOnLongLists) {
  for (const std::size_t length : {32767, 32768, 32769, 200000, 1 << 20}) {
    const auto floats = generate_keys<float>(Distribution::bits, length, 1);
    EXPECT_EQ(verdict(floats, sorted_by_order(floats, true)), "right") << length;
    const auto integers = generate_keys<std::uint64_t>(Distribution::bits, length, 2);
    EXPECT_EQ(verdict(integers, sorted_by_order(integers, false), false), "right") << length;
  }
}

TEST(SortReference, SortsEveryZeroOneInput) {
  constexpr unsigned length = 16;
  for (unsigned pattern = 0; pattern < 1U << length; ++pattern) {
    Integers keys;
    for (unsigned bit = 0; bit < length; ++bit) keys.push_back((pattern >> bit) % 2 == 1 ? 1 : 0);
    ASSERT_EQ(verdict(keys, sorted_by_order(keys, true)), "right") << pattern;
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

TEST(ReferenceNetwork, AlternatesItsRuns) {
  Integers keys{8, 7, 6, 5, 1, 2, 3, 4};
  run_pass(keys, 0, 0, true);
  EXPECT_EQ(keys, (Integers{7, 8, 6, 5, 1, 2, 4, 3}));
  run_pass(keys, 1, 0, true);
  EXPECT_EQ(keys, (Integers{6, 5, 7, 8, 4, 3, 1, 2}));
  run_pass(keys, 1, 1, true);
  EXPECT_EQ(keys, (Integers{5, 6, 7, 8, 4, 3, 2, 1}));
  EXPECT_THROW(run_pass(keys, 3, 0, true), std::out_of_range);
  EXPECT_THROW(run_pass(keys, 1, 2, true), std::out_of_range);
}

TEST(ReferenceNetwork, PadsWithKeysThatSortLast) {
  Integers integers{3, 1, 2};
  pad(integers, true);
  EXPECT_EQ(integers, (Integers{3, 1, 2, INT32_MAX}));
  Floats floats{3, 1, 2};
  pad(floats, false);
  EXPECT_EQ(floats, (Floats{3, 1, 2, -inf}));
}

TEST(ReferenceNetwork, NamesTheFirstComparatorThatDiffers) {
  const Floats expected{0, 1, 2, 3, 4, 5, 6, nan};
  EXPECT_FALSE(check_pass({-0.0F, 1, 2, 3, 4, 5, 6, negative_nan}, expected, 1, 0));
  EXPECT_EQ(check_pass({0, 1, 2, 3, 4, 9, 8, nan}, expected, 1, 0),
            "comparator 2 (keys 4 and 6): found 4 and 8, expected 4 and 6");
  EXPECT_THROW(check_pass({0, 1}, expected, 1, 0), std::invalid_argument);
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
