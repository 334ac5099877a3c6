#include "verify/applications/asian_option.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <tuple>
#include <vector>

#include "verify/arrays/parallel.hpp"

namespace hipladder::verify {
namespace {

void add(Payoffs& to, const Payoffs& more) {
  to = {to.count + more.count, to.sum + more.sum, to.squares + more.squares};
}

Payoffs one_payoff(double mean_price, double strike) {
  const double payoff = std::max(mean_price - strike, 0.0);
  return {1, payoff, payoff * payoff};
}

/// Fills whole draws of four.
void draw_normals(std::vector<double>& normals, std::uint32_t path, std::uint64_t seed) {
  const auto fraction = [](std::uint32_t word) { return std::ldexp((word >> 9) + 0.5, -23); };
  PhiloxWords words{};
  for (std::uint32_t i = 0; i < normals.size(); i += 2) {
    if (i % 4 == 0) words = philox_words({i / 4, 0, path, 0}, seed);
    const double radius = std::sqrt(-2 * std::log(fraction(words[i % 4])));
    const double angle = M_PI * (2 * fraction(words[i % 4 + 1]) - 1);
    normals[i] = radius * std::cos(angle);
    normals[i + 1] = radius * std::sin(angle);
  }
}

double normal_cdf(double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; }

/// The logarithm of the geometric mean is a sum of normal numbers, and so is normal itself.
struct LogNormal {
  explicit LogNormal(const AsianOption& option) {
    const auto n = static_cast<double>(option.dates);
    const double variance = option.volatility * option.volatility;
    centre =
        std::log(AsianOption::spot) + (AsianOption::interest - variance / 2) * (n + 1) / (2 * n);
    spread = std::sqrt(variance * (n + 1) * (2 * n + 1) / (6 * n * n));
    above_strike = (centre - std::log(option.strike)) / spread;
  }

  double centre, spread;
  double above_strike;  ///< The centre, in spreads.
};

}  // namespace

PhiloxWords philox_words(PhiloxWords counter, std::uint64_t seed) {
  constexpr std::uint64_t multipliers[] = {0xD2511F53, 0xCD9E8D57};
  constexpr std::uint64_t key_steps[] = {0x9E3779B9, 0xBB67AE85};
  for (std::uint64_t round = 0; round < 10; ++round) {
    const PhiloxWords old = counter;
    for (std::size_t half = 0; half < 2; ++half) {
      const std::uint64_t key = (seed >> (32 * half)) + round * key_steps[half];
      const std::uint64_t product = multipliers[1 - half] * old[2 - 2 * half];
      counter[2 * half] = static_cast<std::uint32_t>((product >> 32) ^ key) ^ old[2 * half + 1];
      counter[2 * half + 1] = static_cast<std::uint32_t>(product);
    }
  }
  return counter;
}

double Payoffs::standard_error() const {
  if (count < 2) return 0;
  return std::sqrt(std::max(squares / count - mean() * mean(), 0.0) / (count - 1));
}

double AsianOption::discount() { return std::exp(-interest); }

BothPayoffs AsianOption::simulated(std::size_t paths, std::uint64_t seed) const {
  constexpr std::size_t piece = 4096;
  const auto n = static_cast<double>(dates);
  std::vector<BothPayoffs> pieces(paths / piece + 1);
  for_each_piece(paths, piece, [&](std::size_t begin, std::size_t end) {
    std::vector<double> normals((dates + 3) / 4 * 4);
    for (std::size_t path = begin; path < end; ++path) {
      draw_normals(normals, static_cast<std::uint32_t>(path), seed);
      double wandered = 0, prices = 0, logs = 0;
      for (std::size_t date = 0; date < dates; ++date) {
        wandered += normals[date] / std::sqrt(n);
        const double years = static_cast<double>(date + 1) / n;
        const double log = (interest - volatility * volatility / 2) * years + volatility * wandered;
        prices += spot * std::exp(log);
        logs += log;
      }
      add(pieces[begin / piece].arithmetic, one_payoff(prices / n, strike));
      add(pieces[begin / piece].geometric, one_payoff(spot * std::exp(logs / n), strike));
    }
  });

  BothPayoffs all;
  for (const BothPayoffs& some : pieces) {
    add(all.arithmetic, some.arithmetic);
    add(all.geometric, some.geometric);
  }
  return all;
}

double AsianOption::closed_form() const {
  const LogNormal mean(*this);
  const double expected_mean = std::exp(mean.centre + mean.spread * mean.spread / 2);
  return expected_mean * normal_cdf(mean.above_strike + mean.spread) -
         strike * normal_cdf(mean.above_strike);
}

std::optional<std::string> AsianOption::check(const BothPayoffs& found,
                                              const BothPayoffs& expected) const {
  const auto root_mean_square = [](const Payoffs& p) { return std::sqrt(p.squares / p.count); };
  const auto& [a, g] = found;
  const auto& [right_a, right_g] = expected;
  // A float price is good to about five digits after its logarithms, sines and sums.
  const double rounding = 1e-5 * (spot + root_mean_square(right_a));
  std::vector<std::tuple<const char*, double, double, double>> comparisons{
      {"the count of paths", a.count, right_a.count, 0},
      {"the arithmetic payoffs' mean", a.mean(), right_a.mean(), rounding},
      {"their root mean square", root_mean_square(a), root_mean_square(right_a), rounding},
      {"the geometric payoffs' mean", g.mean(), right_g.mean(), rounding},
      {"their root mean square", root_mean_square(g), root_mean_square(right_g), rounding},
  };
  // An error bar can be trusted only once many paths have paid.
  if (g.count * normal_cdf(LogNormal(*this).above_strike) >= 1000) {
    comparisons.emplace_back("beside the closed form, the geometric payoffs' mean", g.mean(),
                             closed_form(), 6 * g.standard_error() + rounding);
  }

  for (const auto& [name, value, right, tolerance] : comparisons) {
    if (std::abs(value - right) <= tolerance) continue;
    std::ostringstream message;
    message.precision(9);
    message << name << ": found " << value << ", expected " << right;
    return message.str();
  }
  return std::nullopt;
}

}  // namespace hipladder::verify
