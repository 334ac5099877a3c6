#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "common/hsa/hsa_sample.hpp"
#include "common/sorting/sort_task.hpp"
#include "samples/bitonic_sort_hsa/settings.hpp"

namespace hipladder::bitonic_hsa {

struct Rung {
  Variant variant;
  bool waits_for_each_pass;
};

inline constexpr std::array<Rung, 2> rungs{{
    {{"wait-each", "the host waits for each pass before it queues the next"}, true},
    {{"stage-pass", "every pass is queued at once, and the barrier bit orders them"}, false},
}};

class BitonicSortHsa : public HsaSample {
 public:
  BitonicSortHsa(const Options& options, const Settings& settings,
                 const std::vector<hsa::CodeObject>& code, KeyArray input);

 private:
  Problem set_up(Progress& progress) override { return task_.set_up(progress); }
  void restore_input() override;
  void run_variant(std::size_t variant) override;
  Failure verify(std::size_t variant) override;
  void finish(Report& report, Progress& progress) override;

  void launch_pass(const hsa::Buffer& keys, std::size_t length, unsigned stage, unsigned pass);
  double microseconds_per_dispatch(bool waits_for_each);

  bool increasing_;
  SortTask task_;
  std::size_t padded_length_;
  hsa::Kernel kernel_;
  hsa::Buffer keys_;
};

}  // namespace hipladder::bitonic_hsa
