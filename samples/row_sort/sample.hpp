#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "common/hip/device_buffer.hpp"
#include "common/hip/hip_sample.hpp"
#include "common/sorting/row_task.hpp"
#include "samples/row_sort/rungs.hpp"

namespace hipladder::row_sort {

template <typename Key>
Ladder ladder_of(const std::vector<Rung<Key>>& table) {
  return {"row_sort", "Sorts each row of a table, and with --indices says where each key was.",
          variants_of(table)};
}

template <typename Key>
class RowSort : public HipSample {
 public:
  RowSort(const Options& options, RowTask task, std::vector<Rung<Key>> table = rungs<Key>())
      : HipSample(ladder_of(table), options),
        rungs_(std::move(table)),
        task_(std::move(task)),
        rows_{task_.shape().rows, task_.shape().length},
        keys_(task_.shape().keys()),
        indices_(task_.has_indices() ? keys_.size() : 0) {}

 private:
  Problem set_up(Progress& progress) override { return task_.set_up(progress); }

  std::size_t prepare(std::size_t variant) override {
    if (keys_.size() == 0) return 0;
    scratch_ = {};  // The last rung's goes first, to make room.
    scratch_ = DeviceBuffer<std::byte>(rungs_[variant].scratch_bytes(rows_, task_.has_indices()));
    return scratch_.size();
  }

  void restore_input() override {
    // Or a rung that wrote no indices would pass with those of the rung before.
    if (indices_.size() > 0) {
      HIP_CHECK(
          hipMemsetAsync(indices_.data(), 0xff, indices_.size() * sizeof(Index), stream().get()));
    }
    keys_.upload(task_.input<Key>(), stream());
  }

  void run_variant(std::size_t variant) override {
    if (keys_.size() == 0) return;
    rungs_[variant].run(
        *this, {keys_.data(), indices_.data(), rows_, task_.increasing(), scratch_.data()});
  }

  Failure verify(std::size_t variant) override {
    return task_.verify(rungs_[variant].variant,
                        {keys_.download(stream()), indices_.download(stream())});
  }

  void finish(Report& report, Progress& progress) override { task_.finish(report, progress); }

  std::vector<Rung<Key>> rungs_;
  RowTask task_;
  Rows rows_;
  DeviceBuffer<Key> keys_;
  DeviceBuffer<Index> indices_;
  DeviceBuffer<std::byte> scratch_;
};

}  // namespace hipladder::row_sort
