// A trial, laid out on the current device.
#pragma once

#include <gtest/gtest.h>

#include "tests/library/harness/guarded_buffer.hpp"
#include "tests/library/harness/reference.hpp"
#include "tests/library/harness/trial.hpp"

namespace hipladder::test {

/// This thread's stream on the current device. HIP-CPU aborts once a thread has used many.
const Stream& usual_stream();

class Experiment {
 public:
  explicit Experiment(Trial trial, const Stream& stream = usual_stream());

  /// The trial's arguments, which a test may spoil before it passes them on.
  [[nodiscard]] Call arguments() const;

  [[nodiscard]] hipError_t enqueue() const { return trial_.subject.call(arguments()); }
  [[nodiscard]] const Stream& stream() const { return stream_; }

  void restore_input() const;

  /// Waits for the stream. Throws if a guard or an offset has changed.
  [[nodiscard]] Arrays download() const;

  [[nodiscard]] testing::AssertionResult is_right() const;
  [[nodiscard]] testing::AssertionResult is_untouched() const;

 private:
  [[nodiscard]] std::size_t key_skew() const;

  Trial trial_;
  Arrays before_;
  Bytes offset_bytes_;
  const Stream& stream_;
  GuardedBuffer keys_;
  GuardedBuffer companions_;
  GuardedBuffer top_keys_;
  GuardedBuffer offsets_;
  GuardedBuffer scratch_;
  DeviceBuffer<unsigned> strangers_;
};

/// Makes the trial's call, and checks all that it leaves in memory.
testing::AssertionResult passes(const Trial& trial);

/// The same, and a second call, at other addresses and with other scratch, gives the same bits.
testing::AssertionResult passes_twice_alike(Trial trial);

}  // namespace hipladder::test
