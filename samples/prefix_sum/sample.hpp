#pragma once

#include <fmt/format.h>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "kernels/prefix_sum/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::prefix_sum {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings {
  std::size_t length = 100'003;

  void add_flags(CommandLine& line) { add_length(line, length, "numbers"); }
};

class PrefixSum : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const std::size_t length = job_.length = settings_.length;
    const std::size_t bytes = length * sizeof(unsigned);
    const std::string description = fmt::format("scanning {} u32 numbers", length);
    admit({description, 3 * bytes, 2 * bytes});

    const std::vector<unsigned> numbers = verify::random_words(length, options().seed);
    expected_ = verify::prefix_sums(numbers);
    numbers_ = DeviceBuffer(numbers, stream());
    sums_ = DeviceBuffer<unsigned>(length);
    job_ = {length, numbers_.data(), sums_.data()};
    return {description, static_cast<double>(2 * bytes), "B"};
  }

  void restore_input() override { spoil(sums_); }

  Failure verify(std::size_t /*variant*/) override {
    return expected_.check(sums_.download(stream()));
  }

  void finish(Report& report, Progress& /*progress*/) override {
    report.facts = {{"length", job_.length}};
    report.copy = time_copy(2 * job_.length * sizeof(unsigned), numbers_, sums_);
  }

  DeviceBuffer<unsigned> numbers_, sums_;
  verify::Expected<unsigned> expected_;
};

}  // namespace hipladder::prefix_sum
