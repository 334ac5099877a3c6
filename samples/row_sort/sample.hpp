#pragma once

#include "common/hip/job_sample.hpp"
#include "common/sorting/results.hpp"
#include "kernels/row_sort/job.hpp"
#include "verify/row_reference.hpp"

namespace hipladder::row_sort {

RungTables<Job> ladder();  // In rungs.cpp.

template <typename Key>
class RowSort : public JobSample<Job<Key>, RowOptions> {
  using Base = JobSample<Job<Key>, RowOptions>;
  using Base::job_, Base::settings_, Base::stream;

 public:
  using Base::Base;

 private:
  Problem set_up(Progress& progress) override {
    const Rows rows{settings_.keys.shape[0], settings_.keys.shape[1]};
    job_ = {nullptr, nullptr, rows, settings_.increasing, settings_.has_indices()};
    this->is_empty_ = settings_.keys.count == 0;
    this->admit(settings_.memory_need());

    input_ = settings_.template load<Key>(progress);
    progress.set("computing the reference");
    expected_ = {input_, rows.length, rows.length, job_.increasing};
    keys_ = DeviceBuffer<Key>(input_.size());
    if (job_.has_indices) indices_ = DeviceBuffer<Index>(input_.size());
    job_.keys = keys_.data();
    job_.indices = indices_.data();
    return settings_.problem();
  }

  void restore_input() override {
    this->spoil(indices_);
    keys_.upload(input_, stream());
  }

  Failure verify(std::size_t variant) override {
    std::pair found{keys_.download(stream()), indices_.download(stream())};
    Failure failure = job_.has_indices ? expected_.check(found.first, found.second)
                                       : expected_.check(found.first);
    if (settings_.shows_result() && this->gives_output(variant)) result_ = std::move(found);
    return failure;
  }

  void finish(Report& report, Progress& progress) override {
    finish_rows(settings_, std::move(input_), std::move(result_.first), result_.second, report,
                progress);
  }

  std::vector<Key> input_;
  verify::RowReference<Key> expected_;
  std::pair<std::vector<Key>, std::vector<Index>> result_;
  DeviceBuffer<Key> keys_;
  DeviceBuffer<Index> indices_;
};

}  // namespace hipladder::row_sort
