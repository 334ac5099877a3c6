#pragma once

#include "common/hip/job_sample.hpp"
#include "common/sorting/results.hpp"
#include "kernels/bitonic_sort/job.hpp"
#include "samples/bitonic_sort/padding.hpp"
#include "samples/bitonic_sort/settings.hpp"
#include "samples/bitonic_sort/trace.hpp"
#include "verify/sort_reference.hpp"

namespace hipladder::bitonic {

template <typename Key>
class BitonicSort : public JobSample<Job<Key>, Settings> {
  using Base = JobSample<Job<Key>, Settings>;
  using Base::job_, Base::rung, Base::settings_, Base::stream;

 public:
  using Base::Base;

 private:
  Problem set_up(Progress& progress) override {
    const bool increasing = settings_.increasing;
    const std::size_t length = settings_.keys.count;
    job_.length = length_for(rung(this->chosen().front()), length);  // The padded rungs come first.
    this->admit(settings_.memory_need(job_.length * sizeof(Key)));

    input_ = settings_.template load<Key>(progress);  // Random keys, or those of --input.

    progress.set("sorting on the CPU");
    expected_ = length <= verify::max_network_length ? verify::bitonic_network(input_, increasing)
                                                     : verify::std_sorted(input_, increasing);
    return settings_.problem();
  }

  void prepare(std::size_t variant) override {
    keys_ = {};  // The last rung's buffer goes first, to make room.
    keys_ = DeviceBuffer<Key>(length_for(rung(variant), input_.size()));  // Calls hipMalloc.
    job_ = {keys_.data(), keys_.size(), settings_.increasing, settings_.surface_width(),
            settings_.workgroup};
    if (settings_.trace) trace_.follow(rung(variant), input_, job_, stream());
  }

  void restore_input() override {
    job_.keys = keys_.data();
    copy(job_.keys, input_.data(), input_.size(), hipMemcpyHostToDevice, stream());
    pad(keys_, input_.size(), job_.increasing, stream());
  }

  // Between these two, JobSample calls the rung, which launches its kernels.

  Failure verify(std::size_t variant) override {
    std::vector<Key> found(input_.size());
    copy(found.data(), job_.keys, found.size(), hipMemcpyDeviceToHost, stream());
    const Failure failure = verify::check_sort(found, expected_, job_.increasing);
    if (settings_.shows_result() && this->gives_output(variant)) result_ = std::move(found);
    return trace_.end(failure);
  }

  void finish(Report& report, Progress& progress) override {
    report.notes = trace_.text();
    finish_sort(settings_, std::move(input_), std::move(expected_), std::move(result_), report,
                progress);
  }

  std::vector<Key> input_, expected_, result_;
  DeviceBuffer<Key> keys_;
  Trace<Key> trace_;
};

}  // namespace hipladder::bitonic
