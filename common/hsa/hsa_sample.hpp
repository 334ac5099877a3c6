#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/hsa/buffer.hpp"
#include "common/hsa/executable.hpp"
#include "common/hsa/queue.hpp"
#include "common/hsa/runtime.hpp"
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
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer.
    queue_->dispatch(kernel, grid, {hsa::Argument{&arguments, sizeof(Arguments)}...});
    ++launches_;
  }

  /// Waits for everything that has been launched.
  void wait() { queue_->wait(); }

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
  void resize_scratch(std::size_t bytes) { scratch_ = allocate(bytes); }

  [[nodiscard]] const DeviceInfo& device() const { return gpu_.info; }
  [[nodiscard]] DeviceMemory free_memory() const { return {gpu_.info.memory_bytes, is_on_cpu()}; }

  /// By the host's clock. Launch only from here, so that no kernel outlives an exception.
  double time_on_device(const std::function<void()>& launch_work);

  std::size_t launches_ = 0;

 private:
  [[nodiscard]] bool is_on_cpu() const { return gpu_.info.platform == "cpu"; }

  // Init goes down this list, and close goes up it, also from an init that fails half way.
  hsa::Runtime runtime_;
  hsa::Gpu gpu_;
  std::optional<hsa::Executable> executable_;
  std::optional<hsa::Queue> queue_;
  hsa::Buffer scratch_;
};

}  // namespace hipladder
