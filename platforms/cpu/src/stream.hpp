// Work runs in the call that submits it, which satisfies every ordering that streams can ask for,
// unless the stream is being captured into a graph.
#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "checker.hpp"
#include "device.hpp"

namespace hipladder::cpu {

/// Null without the checker, which alone cares in what other orders the work might have run.
using Timeline = std::shared_ptr<checker::Timeline>;

inline Timeline timeline_for([[maybe_unused]] const Device* device,
                             [[maybe_unused]] checker::Tie tie = checker::Tie::none) {
  if constexpr (checker::enabled) return checker::make_timeline(device, tie);
  return nullptr;
}

struct Graph {
  Timeline origin;
  std::vector<Work> steps{};  ///< The order in which they were captured is one that may run.
};

struct Stream;

/// Shared by the stream that began it, and those that have waited for one of its events.
struct Capture {
  const Stream* origin;
  hipStreamCaptureMode mode;
  Graph graph;
  std::thread::id thread = std::this_thread::get_id();
  std::atomic<hipStreamCaptureStatus> status{hipStreamCaptureStatusActive};
  std::mutex mutex{};

  hipError_t add(Work work);
  /// Spoils the capture, and returns `error`.
  hipError_t invalidate(hipError_t error);
};

struct Stream {
  Device* device;
  Timeline own_timeline;
  unsigned flags = 0;
  int priority = 0;
  std::shared_ptr<Capture> last_capture = nullptr;
  Timeline branch = nullptr;  ///< Its part of that capture.

  /// Null unless it is being captured.
  [[nodiscard]] Capture* capture() const {
    return last_capture && last_capture->status != hipStreamCaptureStatusNone ? last_capture.get()
                                                                              : nullptr;
  }
  [[nodiscard]] const Timeline& timeline() const {
    return capture() != nullptr ? branch : own_timeline;
  }

  /// Does `step(device)` now, or adds it to the capture.
  template <typename Step>
  [[nodiscard]] hipError_t add(const Step& step) const {
    return record(capture() != nullptr ? capture()->add(step) : step(*device));
  }

  /// The same for a step that uses memory. `what` is its name in a report.
  template <typename Step>
  hipError_t submit([[maybe_unused]] const char* what, const Step& step) const {
    if constexpr (checker::enabled) return add(checker::on_timeline(timeline(), what, Work(step)));
    return add(step);
  }

  /// Tells the checker, in this stream's order, that one timeline waits for another.
  void add_wait(const Timeline& waiter, const Timeline& awaited) const;
  /// Tells it that the host has waited for this stream.
  void note_host_wait() const;

  /// What any call that waits does, although nothing is ever pending.
  [[nodiscard]] hipError_t deliver_failure() const;
};

bool is_null(hipStream_t handle);

/// AMD's runtime has no one error for a stream that has been destroyed, so each call says its own.
hipError_t find_stream(hipStream_t handle, std::shared_ptr<Stream>& stream,
                       hipError_t if_destroyed = hipErrorContextIsDestroyed);

/// For a call that allocates or waits, which no graph can hold: spoils any capture that forbids
/// it, and then returns `error`.
hipError_t refuse_during_capture(hipError_t error = hipErrorStreamCaptureUnsupported);

}  // namespace hipladder::cpu
