#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <memory>
#include <type_traits>

namespace hipladder {

struct DestroyHandle {
  void operator()(hipStream_t stream) const { static_cast<void>(hipStreamDestroy(stream)); }
  void operator()(hipEvent_t event) const { static_cast<void>(hipEventDestroy(event)); }
};
template <typename Handle>
using OwnedHandle = std::unique_ptr<std::remove_pointer_t<Handle>, DestroyHandle>;

/// An event on the current device.
class Event {
 public:
  Event();

  [[nodiscard]] hipEvent_t get() const { return event_.get(); }

 private:
  OwnedHandle<hipEvent_t> event_;
};

/// A stream on the current device, with a pair of events to time it.
class Stream {
 public:
  Stream();

  [[nodiscard]] hipStream_t get() const { return stream_.get(); }

  void synchronize() const;

  /// Calls `enqueue`, waits for what it put on the stream, and returns the milliseconds of that.
  double time(const std::function<void()>& enqueue) const;

 private:
  OwnedHandle<hipStream_t> stream_;
  Event start_, stop_;
};

}  // namespace hipladder
