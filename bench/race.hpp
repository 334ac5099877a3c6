#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/hip/stream.hpp"
#include "common/report.hpp"

namespace hipladder::bench {

struct Contender {
  std::string name;
  std::function<void()> restore;  ///< Enqueues a fresh input; not timed.
  std::function<void()> run;      ///< Enqueues the work.
  std::function<Failure()> check;
  double scratch_share = 0;  ///< Its scratch over the keys' bytes, where that is of interest.
};

/// Contenders take turns, because work that is bound by launches drifts from moment to moment.
class Race {
 public:
  static constexpr int rounds = 15;

  /// Warms each contender up, and throws a wrong_result Error if its output is wrong.
  Race(const Stream& stream, std::vector<Contender> contenders);

  /// Times each once, and returns the first one's microseconds.
  double run_round();

  [[nodiscard]] std::size_t size() const { return contenders_.size(); }
  [[nodiscard]] const std::string& name(std::size_t contender) const {
    return contenders_[contender].name;
  }
  [[nodiscard]] double median_microseconds(std::size_t contender) const;

  /// The median, over the rounds, of this contender's time over the first one's.
  [[nodiscard]] double median_ratio(std::size_t contender) const;

 private:
  [[nodiscard]] double time(const Contender& contender) const;

  const Stream& stream_;
  std::vector<Contender> contenders_;
  std::vector<std::vector<double>> microseconds_;
};

}  // namespace hipladder::bench
