// Keys as programs have them: they repeat, crowd together, and use few of their bits.
#include <cmath>
#include <cstring>
#include <limits>
#include <random>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

struct Draw {
  std::size_t place;
  double uniform;  ///< Above 0, and at most 1.
  double normal;
};

struct Spread {
  const char* name;
  double (*value)(Draw draw);
};

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

double below(Draw draw, double limit) { return std::ceil(draw.uniform * limit) - 1; }

constexpr Spread whole_numbers[] = {
    {"Zipf", [](Draw d) { return std::floor(1 / (d.uniform * d.uniform)); }},
    {"256 ids", [](Draw d) { return below(d, 256); }},
    {"just 16 bits, of both signs",
     [](Draw d) {
       return d.place < 2 ? 65535.0 * static_cast<double>(d.place) - 30000
                          : below(d, 65536) - 30000;
     }},
    {"one key past 16 bits", [](Draw d) { return d.place == 1001 ? 65536 : below(d, 256); }},
    {"pages", [](Draw d) { return 4096 * below(d, 3000); }},
    {"pages, but for one", [](Draw d) { return d.place == 1001 ? 1 : 4096 * below(d, 3000); }},
    {"the top bits", [](Draw d) { return 0x1p28 * (below(d, 8) - 4); }},
    {"tiles above depths",
     [](Draw d) { return below(d, 30) * 0x1p32 + std::floor(1e9 + 1e6 * d.normal); }},
    {"timestamps",
     [](Draw d) { return 1.7e15 + 1000 * static_cast<double>(d.place) + below(d, 5e4); }},
    {"three ids, as far apart as can be", [](Draw d) { return 0x1.fp62 * (below(d, 3) - 1); }},
    {"hashed ids", [](Draw d) { return std::floor(0x1p52 * std::sin(below(d, 100))); }},
};

constexpr Spread fractions[] = {
    {"mostly zeros of both signs",
     [](Draw d) { return d.normal > 1 ? d.normal - 1 : std::copysign(0, d.normal); }},
    {"prices", [](Draw d) { return std::floor(std::exp(d.normal + 3)) + 0.99; }},
    {"probabilities", [](Draw d) { return std::exp(4 * d.normal - 20); }},
    {"masked", [](Draw d) { return d.uniform < 0.9 ? -infinity : d.normal; }},
    {"missing",
     [](Draw d) { return d.uniform < 0.3 ? std::copysign(no_number, d.normal) : d.normal; }},
    {"ratings of both signs", [](Draw d) { return std::copysign(below(d, 6) / 2, d.normal); }},
    {"infinities beside NaNs",
     [](Draw d) { return d.uniform < 0.3 ? no_number
                         : d.normal > 0  ? infinity
                                         : 1; }},
};

/// An integer that does not fit its type keeps its low bits.
Bytes keys_of(const Spread& spread, const KeyType& type, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal;
  Bytes keys(count * type.element.size);
  for (std::size_t i = 0; i < count; ++i) {
    const double value =
        spread.value({i, static_cast<double>(random() % (1 << 24) + 1) * 0x1p-24, normal(random)});
    const auto store = [&](auto key) { std::memcpy(&keys[i * sizeof(key)], &key, sizeof(key)); };
    if (type.kind == KeyType::Kind::floating) {
      type.element.size == 4 ? store(static_cast<float>(value)) : store(value);
    } else {
      const auto whole = static_cast<std::int64_t>(value);
      type.element.size == 4 ? store(static_cast<std::int32_t>(whole)) : store(whole);
    }
  }
  return keys;
}

class RealKeys : public OnEachDevice {
 protected:
  template <std::size_t Count>
  void expect_right(const Spread (&spreads)[Count], const char* type) {
    for (const Spread& spread : spreads) {
      const auto expect_passes = [&](Operation operation, std::optional<Division> division) {
        const Subject subject = subject_of(operation, Takes::rows, type);
        const bool is_surveyed = operation == Operation::argsort && !division;
        const std::size_t length =
            is_surveyed ? length_that_needs_scratch(subject) : scaled_for(subject, 30000);
        Trial trial = trials.of_rows({subject}, {1, length + trials.below(99)}, 700);
        trial.has_scratch = is_surveyed;
        trial.division = division;
        trial.keys = keys_of(spread, subject.key, trial.rows.length, trial.seed);
        EXPECT_TRUE(passes(trial)) << spread.name;
      };
      expect_passes(Operation::argsort, std::nullopt);
      expect_passes(Operation::argsort, Division{4, 20});
      expect_passes(Operation::sort, Division{4, 20});
      expect_passes(Operation::top_k, std::nullopt);
    }
  }

  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(RealKeys);

TEST_P(RealKeys, WholeNumbers) {
  for (const char* type : {"i32", "i64"}) expect_right(whole_numbers, type);
}

TEST_P(RealKeys, Fractions) {
  for (const char* type : {"f32", "f64"}) expect_right(fractions, type);
}

// A block of the survey reads on only while its first keys are narrow.
TEST_P(RealKeys, OneWideKeyAnywhereAmongNarrowOnes) {
  for (const char* type : {"i32", "i64"}) {
    const Subject subject = subject_of(Operation::argsort, Takes::rows, type);
    const std::size_t length = length_that_needs_scratch(subject) | 1;
    for (const std::size_t place : {std::size_t{0}, length / 4, trials.below(length), length - 1}) {
      Trial trial = trials.of_rows({subject}, {1, length});
      trial.has_scratch = true;
      Bytes keys = keys_of(whole_numbers[1], subject.key, length, trial.seed);
      std::memset(&keys[place * subject.key.element.size + 2], 1, 1);
      trial.keys = keys;
      EXPECT_TRUE(passes(trial)) << "at " << place;
    }
  }
}

}  // namespace
}  // namespace hipladder::test
