#include "bench/race.hpp"

#include "common/timing.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::bench {

Race::Race(const Stream& stream, std::vector<Contender> contenders)
    : stream_(stream), contenders_(std::move(contenders)), microseconds_(contenders_.size()) {
  for (const Contender& contender : contenders_) {
    static_cast<void>(time(contender));
    if (const Failure failure = contender.check()) {
      throw Error(ExitCode::wrong_result, contender.name + ": " + *failure);
    }
  }
  // The GPU has idled through the checks.
  for (const Contender& contender : contenders_) static_cast<void>(time(contender));
}

double Race::run_round() {
  for (std::size_t i = 0; i < size(); ++i) microseconds_[i].push_back(time(contenders_[i]));
  return microseconds_.front().back();
}

double Race::median_microseconds(std::size_t contender) const {
  return median(microseconds_[contender]);
}

double Race::median_ratio(std::size_t contender) const {
  std::vector<double> ratios = microseconds_[contender];
  for (std::size_t round = 0; round < ratios.size(); ++round)
    ratios[round] /= microseconds_.front()[round];
  return median(ratios);
}

double Race::time(const Contender& contender) const {
  contender.restore();
  return 1000 * stream_.time(contender.run);
}

}  // namespace hipladder::bench
