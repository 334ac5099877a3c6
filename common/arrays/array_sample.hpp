// The base of a sample whose rungs read arrays and fill in another: docs/adding-a-sample.md.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/arrays/array_gpu.hpp"
#include "common/arrays/size_flags.hpp"
#include "common/sample_main.hpp"
#include "verify/arrays/expected.hpp"

namespace hipladder {

template <typename Job>
struct ArrayRung {
  Variant variant;
  void (*run)(ArrayGpu& gpu, Job& job);
  /// Asked before anything is allocated, so it may use the job's sizes but not its arrays.
  std::size_t (*scratch_bytes)(const Job& job) = [](const Job&) { return std::size_t{0}; };
};

template <typename Job>
struct ArrayLadder {
  std::string name;
  std::string summary;
  std::vector<ArrayRung<Job>> rungs;  ///< From the bottom up.

  [[nodiscard]] Ladder names() const { return {name, summary, variants_of(rungs)}; }
};

/// `Job` is what a rung is given, and has a pointer named `output`. `Flags` has an `add_flags`.
/// A sample overrides `set_up` to fill in `job_`, and calls `admit` and `expect` there.
template <typename Job, typename Flags>
class ArraySample : public ArrayGpu {
 public:
  using Settings = Flags;
  using Result = std::remove_pointer_t<decltype(Job::output)>;

  ArraySample(ArrayLadder<Job> ladder, const Options& options, Settings settings)
      : ArrayGpu(ladder.names(), options),
        settings_(std::move(settings)),
        ladder_(std::move(ladder)) {}

 protected:
  /// Throws unless there is memory for the job. Call it once `job_` has its sizes, and before
  /// making the inputs.
  void admit(const std::string& description, std::size_t input_bytes, std::size_t output_length,
             std::size_t further_host_bytes = 0) const {
    std::size_t most_scratch = 0;
    for (const std::size_t variant : ladder_.names().select(options().variants)) {
      most_scratch = std::max(most_scratch, ladder_.rungs[variant].scratch_bytes(job_));
    }
    const std::size_t output_bytes = output_length * sizeof(Result);
    // The host holds the reference, a rung's result, and the one that is kept.
    require_memory({description, input_bytes + 3 * output_bytes + further_host_bytes,
                    input_bytes + output_bytes + most_scratch},
                   hip_device_memory(options().device));
  }

  /// Takes the right result, and makes an output of its size.
  void expect(verify::Expected<Result> expected) {
    expected_ = std::move(expected);
    output_ = DeviceBuffer<Result>(expected_.values.size());
  }

  /// Adds a row to the report: a device copy that reads and writes as many bytes as a rung must.
  void compare_with_copy(std::size_t bytes) { copied_bytes_ = bytes; }

  /// The result of the highest rung that ran, the vendor's aside.
  [[nodiscard]] const std::vector<Result>& result() const { return result_; }

  /// A rung that skips an element must not be saved by what the run before left there.
  void restore_input() override {
    job_.output = output_.data();
    fill_bytes(output_.data(), poison, output_.size() * sizeof(Result));
    fill_bytes(scratch(), poison, scratch_bytes());
  }

  void finish(Report& report, Progress& progress) override {
    report.facts = facts_;
    if (copied_bytes_ == 0) return;
    progress.set("timing a copy");
    output_ = {};
    report.copy = time_copy(copied_bytes_);
  }

  Settings settings_;
  Job job_{};
  std::vector<Fact> facts_;  ///< For the JSON report.

 private:
  std::size_t prepare(std::size_t variant) final {
    resize_scratch(ladder_.rungs[variant].scratch_bytes(job_));
    return scratch_bytes();
  }

  void run_variant(std::size_t variant) final { ladder_.rungs[variant].run(*this, job_); }

  Failure verify(std::size_t variant) final {
    const bool keeps = !ladder_.rungs[variant].variant.is_vendor() || result_.empty();
    std::vector<Result> vendors_result;
    std::vector<Result>& found = keeps ? result_ : vendors_result;
    found.resize(output_.size());
    copy(found.data(), job_.output, found.size(), hipMemcpyDefault, stream());
    return expected_.check(found);
  }

  ArrayLadder<Job> ladder_;
  verify::Expected<Result> expected_;
  DeviceBuffer<Result> output_;
  std::vector<Result> result_;
  std::size_t copied_bytes_ = 0;
};

/// What `sample_main` needs to run an ArraySample.
template <typename TheSample, typename Job>
SampleProgram program_of(const ArrayLadder<Job>& ladder) {
  const auto settings = std::make_shared<typename TheSample::Settings>();
  return {ladder.names(), hip_devices, [=](CommandLine& line) { settings->add_flags(line); },
          [=](const Options& options) { return TheSample(ladder, options, *settings).run(); }};
}

}  // namespace hipladder
