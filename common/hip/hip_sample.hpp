#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <utility>

#include "common/hip/check.hpp"
#include "common/hip/devices.hpp"
#include "common/hip/stream.hpp"
#include "common/sample.hpp"

namespace hipladder {

/// The base of a HIP sample. Init is its constructor and close is its destructor, so a sample's
/// buffers are made after the one and freed before the other.
class HipSample : public Sample {
 public:
  /// Launches `kernel` on the sample's stream, and throws if the runtime refuses.
  template <typename... Parameters, typename... Arguments>
  void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, std::size_t shared_bytes,
              Arguments... arguments) {
    hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream_.get(),
                       static_cast<Parameters>(arguments)...);
    launched(hipGetLastError(), 1);
  }

  /// Takes the outcome of a library call that made `launches` launches on the sample's stream.
  void launched(hipError_t status, std::size_t launches) {
    check(status, "a kernel launch");
    count_launches(launches);
  }

  [[nodiscard]] const Stream& stream() const { return stream_; }

 protected:
  HipSample(Ladder ladder, const Options& options)
      : Sample(std::move(ladder), options), device_(use_hip_device(options.device)) {}

  [[nodiscard]] DeviceInfo device() const final { return device_; }
  double time_on_device(const std::function<void()>& launch_work) final {
    return stream_.time(launch_work);
  }

 private:
  DeviceInfo device_;  // Declared first: a stream belongs to the device that is current.
  Stream stream_;
};

}  // namespace hipladder
