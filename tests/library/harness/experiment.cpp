#include "tests/library/harness/experiment.hpp"

#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>

namespace hipladder::test {
namespace {

Arrays input_of(const Trial& trial) {
  const KeyType& type = trial.subject.key;
  const std::size_t top_count = trial.list_count() * trial.k;
  const std::size_t companions =
      trial.subject.operation == Operation::top_k ? top_count : trial.key_count();
  return {trial.keys.empty() ? type.generate(trial.distribution, trial.key_count(), trial.seed)
                             : trial.keys,
          random_bytes(companions * trial.companion().size, trial.seed + 1),
          random_bytes(top_count * type.element.size, trial.seed + 2)};
}

std::size_t offset_size(const Trial& trial) { return trial.wide_offsets ? 8 : 4; }

Bytes offsets_of(const Trial& trial) {
  const std::size_t size = offset_size(trial);
  Bytes bytes(trial.offsets.size() * size);
  for (std::size_t i = 0; i < trial.offsets.size(); ++i)
    std::memcpy(&bytes[i * size], &trial.offsets[i], size);
  return bytes;
}

/// The arguments that the size of the scratch follows from.
Call shape_of(const Trial& trial, const void* offsets) {
  Call call;
  call.rows = trial.rows;
  call.pitch = trial.pitch;
  if (trial.subject.takes == Takes::segments) {
    const std::size_t count = trial.list_count();
    call.segments = trial.wide_offsets
                        ? Segments{count, static_cast<const std::uint64_t*>(offsets), trial.longest}
                        : Segments{count, static_cast<const std::int32_t*>(offsets), trial.longest};
  }
  call.k = trial.k;
  call.division = trial.division;
  return call;
}

/// Exactly what is promised, and full of rubbish.
Bytes scratch_of(const Trial& trial, const void* offsets) {
  const bool is_given =
      trial.has_scratch || trial.division || trial.subject.operation == Operation::top_k;
  if (!is_given) return {};
  return random_bytes(trial.subject.scratch_bytes(shape_of(trial, offsets)),
                      trial.seed + (trial.skews_keys ? 3 : 4));
}

testing::AssertionResult runs_right(const Experiment& experiment, const Trial& trial) {
  const hipError_t status = experiment.enqueue();
  if (status == hipSuccess) return experiment.is_right();
  return testing::AssertionFailure() << trial.describe() << ": " << hipGetErrorName(status);
}

}  // namespace

const Stream& usual_stream() {
  thread_local std::map<int, Stream> streams;
  int device = 0;
  HIP_CHECK(hipGetDevice(&device));
  return streams[device];
}

Experiment::Experiment(Trial trial, const Stream& stream)
    : trial_(std::move(trial)),
      before_(input_of(trial_)),
      offset_bytes_(offsets_of(trial_)),
      stream_(stream),
      keys_(before_.keys, key_skew(), stream_),
      companions_(before_.companions, trial_.skews_companions ? trial_.companion().alignment : 0,
                  stream_),
      top_keys_(before_.top_keys, key_skew(), stream_),
      offsets_(offset_bytes_, offset_size(trial_), stream_),
      scratch_(scratch_of(trial_, offsets_.data()), trial_.skews_keys ? 0 : 1, stream_),
      strangers_(std::vector<unsigned>(1), stream_) {}

std::size_t Experiment::key_skew() const {
  return trial_.skews_keys ? trial_.subject.key.element.alignment : 0;
}

Call Experiment::arguments() const {
  Call call = shape_of(trial_, offsets_.data());
  call.keys = keys_.data();
  call.companions = companions_.data();
  call.increasing = trial_.increasing;
  call.is_strict = trial_.is_strict;
  call.wide_indices = trial_.wide_indices;
  call.top_keys = top_keys_.data();
  call.scratch = scratch_.data();
  if (trial_.has_scratch) call.scratch_bytes = scratch_.size();
  call.strangers = strangers_.data();
  call.stream = stream_.get();
  return call;
}

void Experiment::restore_input() const {
  keys_.upload(before_.keys, stream_);
  companions_.upload(before_.companions, stream_);
  top_keys_.upload(before_.top_keys, stream_);
}

Arrays Experiment::download() const {
  static_cast<void>(scratch_.download(stream_));
  if (offsets_.download(stream_) != offset_bytes_)
    throw std::runtime_error("an offset was written");
  return {keys_.download(stream_), companions_.download(stream_), top_keys_.download(stream_)};
}

testing::AssertionResult Experiment::is_right() const {
  try {
    compare_with_reference(trial_, before_, download());
    if (strangers_.download(stream_)[0] != 0)
      throw std::runtime_error("the comparator was shown something that is no key");
  } catch (const std::exception& fault) {
    return testing::AssertionFailure() << trial_.describe() << ": " << fault.what();
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult Experiment::is_untouched() const {
  if (download() == before_) return testing::AssertionSuccess();
  return testing::AssertionFailure() << trial_.describe() << ": an array was written";
}

testing::AssertionResult passes(const Trial& trial) { return runs_right(Experiment(trial), trial); }

testing::AssertionResult passes_twice_alike(Trial trial) {
  const Experiment first(trial);
  if (auto result = runs_right(first, trial); !result) return result;
  trial.skews_keys = !trial.skews_keys;
  const Experiment second(trial);
  if (second.enqueue() == hipSuccess && first.download() == second.download())
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << trial.describe() << ": the second call differs";
}

}  // namespace hipladder::test
