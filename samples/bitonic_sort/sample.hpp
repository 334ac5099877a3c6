#pragma once

#include <hipladder/order.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/hip/device_buffer.hpp"
#include "common/hip/hip_sample.hpp"
#include "common/sorting/sort_task.hpp"
#include "common/sorting/trace.hpp"
#include "kernels/fill.hpp"
#include "samples/bitonic_sort/rungs.hpp"
#include "samples/bitonic_sort/settings.hpp"

namespace hipladder::bitonic {

template <typename Key>
Ladder ladder_of(const std::vector<Rung<Key>>& table) {
  return {"bitonic_sort",
          "Sorts keys with a bitonic network, from the textbook kernel to a tuned one.",
          variants_of(table)};
}

template <typename Key>
class BitonicSort : public HipSample {
 public:
  BitonicSort(const Options& options, const Settings& settings, KeyArray input,
              std::vector<Rung<Key>> table = rungs<Key>())
      : HipSample(ladder_of(table), options),
        settings_(settings),
        rungs_(std::move(table)),
        task_(settings.sort, std::move(input)) {}

 private:
  Problem set_up(Progress& progress) override { return task_.set_up(progress); }

  std::size_t prepare(std::size_t variant) override {
    const Rung<Key>& rung = rungs_[variant];
    const std::size_t length = rung.job_length(task_.length());
    keys_ = {};  // The last rung's buffers go first, to make room.
    scratch_ = {};
    keys_ = DeviceBuffer<Key>(length);
    scratch_ = DeviceBuffer<std::byte>(rung.scratch_bytes(length));

    job_ = {keys_.data(),
            length,
            settings_.sort.increasing,
            scratch_.data(),
            scratch_.size(),
            settings_.surface_width(task_.length()),
            settings_.workgroup,
            [this](unsigned stage, unsigned pass) { trace_pass(stage, pass); }};
    if (settings_.trace && rung.form == Form::alternating && length > 0) {
      trace_.emplace(std::string(rung.variant.name), input(), job_.increasing);
    }
    return scratch_.size();
  }

  void restore_input() override {
    job_.keys = keys_.data();
    if (const std::size_t padding = job_.length - task_.length(); padding > 0) {
      launch(fill<Key>, blocks_for(padding), default_block, 0, job_.keys + task_.length(), padding,
             last_key<Key>(job_.increasing));
    }
    keys_.upload(input(), stream());
  }

  void run_variant(std::size_t variant) override { rungs_[variant].sort(*this, job_); }

  Failure verify(std::size_t variant) override {
    download(std::get<std::vector<Key>>(task_.result()));
    Failure wrong_result = task_.verify(rungs_[variant].variant);
    if (!trace_) return wrong_result;

    // Only the first run is traced, so the timed ones go at full speed.
    const Failure wrong_pass = trace_->failure();
    traces_ += trace_->text();
    trace_.reset();
    return wrong_pass ? wrong_pass : wrong_result;
  }

  void finish(Report& report, Progress& progress) override {
    report.notes = traces_;
    task_.finish(report, progress);
  }

  void trace_pass(unsigned stage, unsigned pass) {
    if (!trace_) return;
    std::vector<Key> keys(job_.length);
    download(keys);
    trace_->after_pass(stage, pass, keys);
  }

  void download(std::vector<Key>& keys) const {
    copy(keys.data(), job_.keys, keys.size(), hipMemcpyDeviceToHost, stream());
  }

  [[nodiscard]] const std::vector<Key>& input() const {
    return std::get<std::vector<Key>>(task_.input());
  }

  Settings settings_;
  std::vector<Rung<Key>> rungs_;
  SortTask task_;
  DeviceBuffer<Key> keys_;
  DeviceBuffer<std::byte> scratch_;
  Job<Key> job_{};
  std::optional<Trace<Key>> trace_;
  std::string traces_;
};

}  // namespace hipladder::bitonic
