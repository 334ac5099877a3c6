#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <memory>
#include <type_traits>

namespace hipladder {

/// A stream on the current device, with a pair of events to time it.
class Stream {
 public:
  Stream();

  [[nodiscard]] hipStream_t get() const { return stream_.get(); }

  void synchronize() const;

  /// Calls `enqueue`, waits for what it put on the stream, and returns the milliseconds of that.
  double time(const std::function<void()>& enqueue) const;

 private:
  struct Destroy {
    void operator()(hipStream_t stream) const { static_cast<void>(hipStreamDestroy(stream)); }
    void operator()(hipEvent_t event) const { static_cast<void>(hipEventDestroy(event)); }
  };
  template <typename Handle>
  using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy>;

  Owned<hipStream_t> stream_;
  Owned<hipEvent_t> start_;
  Owned<hipEvent_t> stop_;
};

}  // namespace hipladder
