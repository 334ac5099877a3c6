#pragma once

#include <fmt/format.h>

#include <hipladder/network.hpp>

#include "common/hip/job_sample.hpp"
#include "common/hsa/hsa_sample.hpp"
#include "common/sorting/results.hpp"
#include "samples/bitonic_sort_hsa/settings.hpp"
#include "verify/sort_reference.hpp"

namespace hipladder::bitonic_hsa {

struct Job {
  hsa::Kernel kernel;
  void* keys;
  std::size_t length;  ///< Padded to a power of two.
  bool increasing;
};

RungTable<Job, HsaSample> ladder();  // In rungs.cpp.

template <typename Key>
class BitonicSortHsa : public JobSample<Job, Settings, HsaSample> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& progress) override {
    const hsa::Executable& executable =
        load(settings_.code, settings_.code_object ? "--offload-arch=" : "-DGPU_TARGETS=");
    job_.kernel = executable.kernel(settings_.kernel_in(executable.code()));
    if (hsa::may_call_host(job_.kernel.metadata)) {
      say("note: printf, assert and malloc need HIP's runtime. If the kernel reaches one, it "
          "will fault.\n");
    }
    job_.length = network::padded_length(settings_.keys.count);
    job_.increasing = settings_.increasing;
    admit(settings_.memory_need(job_.length * sizeof(Key)));

    input_ = settings_.load<Key>(progress);
    progress.set("sorting on the CPU");
    expected_ = input_.size() <= verify::max_network_length
                    ? verify::bitonic_network(input_, job_.increasing)
                    : verify::std_sorted(input_, job_.increasing);
    keys_ = allocate(job_.length * sizeof(Key));
    job_.keys = keys_.data();
    return settings_.problem();
  }

  void restore_input() override {
    keys_.upload(input_.data(), input_.size() * sizeof(Key));
    if (input_.empty()) return;
    // The padding is the input's last key. The type's own last float is a NaN, which a kernel that
    // compares with a plain < could not sort.
    const std::vector padding(job_.length - input_.size(), expected_.back());
    keys_.upload(padding.data(), padding.size() * sizeof(Key), input_.size() * sizeof(Key));
  }

  Failure verify(std::size_t variant) override {
    std::vector<Key> found(input_.size());
    keys_.download(found.data(), found.size() * sizeof(Key));
    Failure failure = verify::check_sort(found, expected_, job_.increasing);
    if (settings_.shows_result() && gives_output(variant)) result_ = std::move(found);
    return failure;
  }

  /// Sorting two keys takes one pass and next to no work, which leaves the cost of the dispatch.
  double microseconds_per_dispatch(std::size_t variant) {
    constexpr unsigned dispatches = 32;
    hsa::Buffer two_keys = allocate(2 * sizeof(std::uint64_t));
    two_keys.spoil();  // Any keys will do, but the kernel must not read unwritten memory.
    Job job{job_.kernel, two_keys.data(), 2, job_.increasing};
    const auto launch_all = [&] {
      for (unsigned i = 0; i < dispatches; ++i) rung(variant).run(*this, job);
    };
    const auto timed_run = [&] { return time_on_device(launch_all); };
    return 1000 * time_repeatedly(options().repeat, timed_run).median_milliseconds / dispatches;
  }

  void finish(Report& report, Progress& progress) override {
    progress.set("timing a dispatch");
    const double queued = microseconds_per_dispatch(1);      // stage-pass
    const double round_trip = microseconds_per_dispatch(0);  // wait-each

    finish_sort(settings_, std::move(input_), std::move(expected_), std::move(result_), report,
                progress);
    const hsa::Kernel& kernel = job_.kernel;
    report.facts.insert(report.facts.end(), {{"kernel", kernel.metadata.name},
                                             {"dispatch_microseconds", queued},
                                             {"round_trip_microseconds", round_trip}});
    report.notes += fmt::format(
        "kernel: {}, with {} bytes of kernarg, {} of LDS and {} of scratch\n"
        "dispatch cost: {:.1f} us when queued, {:.1f} us when waited for\n\n",
        kernel.metadata.name, kernel.kernarg_bytes, kernel.group_bytes, kernel.private_bytes,
        queued, round_trip);
  }

  std::vector<Key> input_, expected_, result_;
  hsa::Buffer keys_;
};

}  // namespace hipladder::bitonic_hsa
