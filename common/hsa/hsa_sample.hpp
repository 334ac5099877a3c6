#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/hsa/buffer.hpp"
#include "common/hsa/executable.hpp"
#include "common/hsa/queue.hpp"
#include "common/hsa/runtime.hpp"
#include "common/hsa/signals.hpp"
#include "common/memory_need.hpp"
#include "common/options.hpp"

namespace hipladder {

/// The runtime base that drives the GPU through HSA, with no HIP runtime. Init is its constructor
/// and `load`, and close is its destructor. A sample's buffers live between the two.
class HsaSample {
 public:
  static std::vector<DeviceInfo> devices() { return hsa::Runtime().devices(); }

  /// Queues `kernel`. Nothing converts the arguments: each must have its parameter's exact type.
  template <typename... Arguments>
  void launch(const hsa::Kernel& kernel, hsa::Grid grid, Arguments... arguments) {
    dispatch(hsa::no_signal, kernel, grid, arguments...);
  }

  // The next three return a signal, which reaches 0 when the command has ended, and is valid until
  // wait(). So a command can depend only on an earlier one, and no two can wait for each other.

  /// As launch(), but the kernel starts only once `after` is 0.
  template <typename... Arguments>
  hsa_signal_t launch_after(hsa_signal_t after, const hsa::Kernel& kernel, hsa::Grid grid,
                            Arguments... arguments) {
    queue_->barrier(after);
    const hsa_signal_t completion = kernel_signals_.take();
    dispatch(completion, kernel, grid, arguments...);
    return completion;
  }

  /// Asynchronous copies, which start once `after` is 0. The host's end is from allocate_on_host().
  hsa_signal_t copy_to_device(void* to, const void* from, std::size_t bytes,
                              hsa_signal_t after = hsa::no_signal) {
    return copy(to, gpu_.agent, from, gpu_.host, bytes, after);
  }
  hsa_signal_t copy_to_host(void* to, const void* from, std::size_t bytes, hsa_signal_t after) {
    return copy(to, gpu_.host, from, gpu_.agent, bytes, after);
  }

  /// Waits for every kernel and every copy.
  void wait();

  /// As much device memory as the rung's row in the table asked for.
  [[nodiscard]] void* scratch() const { return scratch_.data(); }

 protected:
  explicit HsaSample(const Options& options) : gpu_(runtime_.gpu(options.device)) {}

  /// Loads the first of `candidates` that the device can run, and makes the queue. If there is
  /// none, the Error ends with `rebuild_flag` and the device's architecture.
  const hsa::Executable& load(const std::vector<hsa::CodeObject>& candidates,
                              const std::string& rebuild_flag);

  /// Memory on the device.
  [[nodiscard]] hsa::Buffer allocate(std::size_t bytes) const {
    return {gpu_.device_pool, gpu_.agent, bytes};
  }
  /// Pinned memory on the host, which the GPU can reach too.
  [[nodiscard]] hsa::Buffer allocate_on_host(std::size_t bytes) const {
    return {gpu_.host_pool, gpu_.agent, bytes};
  }
  void resize_scratch(std::size_t bytes) { scratch_ = allocate(bytes); }

  [[nodiscard]] const DeviceInfo& device() const { return gpu_.info; }
  [[nodiscard]] DeviceMemory free_memory() const { return {gpu_.info.memory_bytes, is_on_cpu()}; }

  /// By the host's clock. Launch and copy only from here, so that no command outlives an exception.
  double time_on_device(const std::function<void()>& launch_work);

  std::size_t launches_ = 0;

 private:
  template <typename... Arguments>
  void dispatch(hsa_signal_t completion, const hsa::Kernel& kernel, hsa::Grid grid,
                Arguments... arguments) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer.
    queue_->dispatch(kernel, grid, {hsa::Argument{&arguments, sizeof(Arguments)}...}, completion);
    ++launches_;
  }

  hsa_signal_t copy(void* to, hsa_agent_t to_agent, const void* from, hsa_agent_t from_agent,
                    std::size_t bytes, hsa_signal_t after);
  void abandon() noexcept;

  [[nodiscard]] bool is_on_cpu() const { return gpu_.info.platform == "cpu"; }

  // Init goes down this list, and close goes up it, also from an init that fails half way.
  hsa::Runtime runtime_;
  hsa::Gpu gpu_;
  std::optional<hsa::Executable> executable_;
  hsa::SignalPool kernel_signals_, copy_signals_;
  std::optional<hsa::Queue> queue_;
  hsa::Buffer scratch_;
};

}  // namespace hipladder
