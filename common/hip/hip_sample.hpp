#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>

#include "common/hip/device_buffer.hpp"
#include "common/hip/devices.hpp"
#include "common/memory_need.hpp"
#include "common/options.hpp"
#include "common/report.hpp"
#include "common/rung.hpp"

namespace hipladder {

/// The last two numbers of a launch's <<<...>>>.
struct LaunchExtras {
  LaunchExtras(std::size_t bytes, hipStream_t other = nullptr)
      : shared_bytes(bytes), stream(other) {}

  std::size_t shared_bytes;
  hipStream_t stream;  ///< Null for the sample's own.
};

/// The runtime base. Init is its constructor and close is its destructor, so a sample's buffers are
/// made after the one and freed before the other. What is public is the `gpu` that a rung is given.
class HipSample {
 public:
  static constexpr auto devices = hip_devices;

  /// As kernel<<<grid, block, shared_bytes, stream>>>(arguments...), but it is counted, throws if
  /// HIP refuses, and takes the empty grid of an empty array for no error.
  template <typename... Parameters, typename... Arguments>
  void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, LaunchExtras extras,
              Arguments... arguments);

  /// Takes the outcome of a library call that made `launches` launches on the sample's stream.
  void launched(hipError_t status, std::size_t launches) {
    check(status, "a kernel launch");
    launches_ += launches;
  }

  /// Throws unless a rung's own call to HIP, or to a library, has succeeded.
  static void require(hipError_t status) { check(status, "a rung's call to the runtime"); }

  /// Sets `count` elements to zero, on the sample's stream.
  template <typename T>
  void zero(T* elements, std::size_t count) const {
    fill_bytes(elements, 0, count * sizeof(T));
  }

  /// As much device memory as the rung's row in the table asked for.
  template <typename T = void>
  [[nodiscard]] T* scratch() const {
    return static_cast<T*>(static_cast<void*>(scratch_.data()));
  }
  [[nodiscard]] std::size_t scratch_bytes() const { return scratch_.size(); }

  [[nodiscard]] const Stream& stream() const { return stream_; }
  [[nodiscard]] unsigned compute_units() const { return device_.compute_units; }

 protected:
  /// As a float, four of these are a NaN.
  static constexpr int poison = 0xff;

  explicit HipSample(const Options& options);
  ~HipSample();

  [[nodiscard]] const DeviceInfo& device() const { return device_; }
  [[nodiscard]] static DeviceMemory free_memory();

  /// Calls `launch_work`, waits for what it launched, and returns the milliseconds that took.
  double time_on_device(const std::function<void()>& launch_work) const {
    return stream_.time(launch_work);
  }

  void fill_bytes(void* memory, int byte, std::size_t bytes) const;
  void resize_scratch(std::size_t bytes) { scratch_ = DeviceBuffer<std::byte>(bytes); }

  /// Fills the outputs and the scratch with rubbish, so that no rung passes on what another left.
  template <typename... T>
  void spoil(const DeviceBuffer<T>&... outputs) const {
    (fill_bytes(outputs.data(), poison, outputs.size() * sizeof(T)), ...);
    fill_bytes(scratch(), poison, scratch_bytes());
  }

  /// Times a copy on the device that reads and writes `bytes` in all, in place of `buffers`.
  template <typename... T>
  std::optional<Measurement> time_copy(std::size_t bytes, DeviceBuffer<T>&... buffers) {
    ((buffers = {}), ...);
    return time_copy(bytes);
  }
  /// The same, or so many of them one after another.
  std::optional<Measurement> time_copy(std::size_t bytes, std::size_t copies = 1);

  std::size_t launches_ = 0;

 private:
  DeviceInfo device_;  // Declared first: a stream belongs to the device that is current.
  Stream stream_;
  DeviceBuffer<std::byte> scratch_;
  std::optional<unsigned> repeat_;
};

template <typename... Parameters, typename... Arguments>
void HipSample::launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, LaunchExtras extras,
                       Arguments... arguments) {
  if (grid.x == 0) return;
  hipLaunchKernelGGL(kernel, grid, block, extras.shared_bytes,
                     extras.stream != nullptr ? extras.stream : stream_.get(),
                     static_cast<Parameters>(arguments)...);
  launched(hipGetLastError(), 1);
}

}  // namespace hipladder
