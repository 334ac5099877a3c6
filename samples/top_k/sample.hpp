#pragma once

#include "common/hip/job_sample.hpp"
#include "common/sorting/results.hpp"
#include "kernels/top_k/job.hpp"
#include "platforms/host/overwriting.hpp"
#include "verify/row_reference.hpp"
#include "verify/untouched.hpp"

// The namespace cannot be top_k, which is the library's function.
namespace hipladder::selection {

RungTables<Job> ladder();  // In rungs.cpp.

struct Settings : RowOptions {
  Settings() { increasing = false; }

  void add_flags(CommandLine& line) {
    RowOptions::add_flags(line);
    line.add_number(
        "-k", k, 0, max_length,
        "The keys to keep of each row: the largest, or with -s inc the smallest (default: 8)");
  }

  void open(const Options& options) {
    if (input && output) refuse_to_overwrite(*input, "--output", *output);
    RowOptions::open(options);
    k = k.value_or(std::min<std::size_t>(8, keys.shape[1]));
    if (*k <= keys.shape[1]) return;
    refuse("-k " + std::to_string(*k) + " is more than the " + std::to_string(keys.shape[1]) +
           " keys of a row");
  }
};

template <typename Key>
class TopK : public JobSample<Job<Key>, Settings> {
  using Base = JobSample<Job<Key>, Settings>;
  using Base::job_, Base::settings_, Base::stream;

 public:
  using Base::Base;

 private:
  Problem set_up(Progress& progress) override {
    const Rows rows{settings_.keys.shape[0], settings_.keys.shape[1]};
    const std::size_t k = settings_.result_length();
    job_ = {nullptr, rows, k, settings_.increasing, nullptr, nullptr};
    this->is_empty_ = rows.count * k == 0;
    this->admit(settings_.memory_need());

    input_ = settings_.template load<Key>(progress);
    progress.set("computing the reference");
    expected_ = {input_, rows.length, k, job_.increasing};
    keys_ = DeviceBuffer<Key>(input_.size());
    top_keys_ = DeviceBuffer<Key>(rows.count * k);
    top_indices_ = DeviceBuffer<Index>(rows.count * k);
    job_ = {keys_.data(), rows, k, job_.increasing, top_keys_.data(), top_indices_.data()};
    return settings_.problem();
  }

  /// Once is enough: no rung may write to its input.
  void prepare(std::size_t /*variant*/) override { keys_.upload(input_, stream()); }

  void restore_input() override { this->spoil(top_keys_, top_indices_); }

  Failure verify(std::size_t variant) override {
    std::pair found{top_keys_.download(stream()), top_indices_.download(stream())};
    const Failure failure = expected_.check(found.first, found.second);
    if (settings_.shows_result() && this->gives_output(variant)) result_ = std::move(found);
    return failure ? failure : verify::check_untouched(keys_.download(stream()), input_);
  }

  void finish(Report& report, Progress& progress) override {
    finish_rows(settings_, std::move(input_), std::move(result_.first), result_.second, report,
                progress);
  }

  std::vector<Key> input_;
  verify::RowReference<Key> expected_;
  std::pair<std::vector<Key>, std::vector<Index>> result_;
  DeviceBuffer<Key> keys_, top_keys_;
  DeviceBuffer<Index> top_indices_;
};

}  // namespace hipladder::selection
