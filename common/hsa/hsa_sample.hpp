#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/hsa/buffer.hpp"
#include "common/hsa/executable.hpp"
#include "common/hsa/queue.hpp"
#include "common/hsa/runtime.hpp"
#include "common/sample.hpp"

namespace hipladder {

/// The base of a sample that drives the GPU through HSA, with no HIP runtime. Init is its
/// constructor and close is its destructor, so a sample's buffers are made after the one and freed
/// before the other.
class HsaSample : public Sample {
 public:
  /// Queues `kernel`. Nothing converts the arguments: each must have its parameter's exact type.
  template <typename... Arguments>
  void launch(const hsa::Kernel& kernel, hsa::Grid grid, Arguments... arguments) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer.
    queue_.dispatch(kernel, grid, {hsa::Argument{&arguments, sizeof(Arguments)}...});
    count_launches(1);
  }

  /// Waits for everything that has been launched.
  void wait() { queue_.wait(); }

 protected:
  /// Loads the first of `candidates` that the device can run. If there is none, the Error ends with
  /// `rebuild_flag` and the device's architecture.
  HsaSample(Ladder ladder, const Options& options, const std::vector<hsa::CodeObject>& candidates,
            const std::string& rebuild_flag);

  [[nodiscard]] const hsa::Executable& executable() const { return executable_; }

  /// Memory on the device.
  [[nodiscard]] hsa::Buffer allocate(std::size_t bytes) const {
    return {gpu_.device_pool, gpu_.agent, bytes};
  }

  [[nodiscard]] DeviceInfo device() const final { return gpu_.info; }

  /// By the host's clock. Launch only from here, so that no kernel outlives an exception.
  double time_on_device(const std::function<void()>& launch_work) final;

 private:
  // Init goes down this list, and close goes up it, also from an init that fails half way.
  hsa::Runtime runtime_;
  hsa::Gpu gpu_;
  hsa::Executable executable_;
  hsa::Queue queue_;
};

}  // namespace hipladder
