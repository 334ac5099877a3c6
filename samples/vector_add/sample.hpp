#pragma once

#include <cmath>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "common/hip/pinned_buffer.hpp"
#include "kernels/vector_add/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::vector_add {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings {
  std::size_t length = 1'000'003;

  void add_flags(CommandLine& line) { add_length(line, length, "floats in each array"); }
};

class VectorAdd : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const std::size_t length = job_.length = settings_.length;
    const std::string description = "adding two arrays of " + std::to_string(length) + " floats";
    admit({description, 7 * bytes(), 3 * bytes()});

    const std::vector<float> a = verify::random_floats(length, options().seed, 0);
    const std::vector<float> b = verify::random_floats(length, options().seed, 1);
    expected_ = verify::vector_sum(a, b);

    // A DeviceBuffer calls hipMalloc when it is made, and hipFree when it goes.
    for (auto* buffer : {&a_, &b_, &sums_}) *buffer = DeviceBuffer<float>(length);
    HIP_CHECK(hipMemcpy(a_.data(), a.data(), bytes(), hipMemcpyHostToDevice));
    HIP_CHECK(hipMemcpy(b_.data(), b.data(), bytes(), hipMemcpyHostToDevice));

    // A PinnedBuffer does the same with hipHostMalloc and hipHostFree.
    pinned_ = {PinnedBuffer(a), PinnedBuffer(b), PinnedBuffer(std::vector<float>(length))};
    job_ = {length,           a_.data(),         b_.data(),
            sums_.data(),     pinned_[0].data(), pinned_[1].data(),
            pinned_[2].data()};
    for (unsigned i = 0; i < stream_count; ++i) job_.streams[i] = streams_[i].get();
    return {description, static_cast<double>(3 * bytes()), "B"};
  }

  void restore_input() override {
    // The sums on the host are spoilt too, if the last run has put any there.
    if (job_.output == job_.host_sums) std::fill_n(job_.host_sums, job_.length, NAN);
    job_.output = sums_.data();
    spoil(sums_);
    stream().synchronize();  // The other streams would not wait for this one.
  }

  Failure verify(std::size_t /*variant*/) override {
    std::vector<float> sums(job_.length);
    // With hipMemcpyDefault, HIP sees from the pointer whether the sums are on the device.
    HIP_CHECK(hipMemcpy(sums.data(), job_.output, bytes(), hipMemcpyDefault));
    return expected_.check(sums);
  }

  void finish(Report& report, Progress& /*progress*/) override {
    report.facts = {{"length", job_.length}};
    report.copy = time_copy(3 * bytes(), a_, b_, sums_);
  }

  [[nodiscard]] std::size_t bytes() const { return job_.length * sizeof(float); }

  DeviceBuffer<float> a_, b_, sums_;
  std::array<PinnedBuffer<float>, 3> pinned_;
  std::array<Stream, stream_count> streams_;
  verify::Expected<float> expected_;
};

}  // namespace hipladder::vector_add
