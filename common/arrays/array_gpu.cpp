#include "common/arrays/array_gpu.hpp"

#include <utility>

#include "common/timing.hpp"

namespace hipladder {

ArrayGpu::ArrayGpu(Ladder ladder, const Options& options) : HipSample(std::move(ladder), options) {
  hipDeviceProp_t properties{};
  HIP_CHECK(hipGetDeviceProperties(&properties, static_cast<int>(options.device)));
  compute_units_ = properties.multiProcessorCount;
}

void ArrayGpu::require(hipError_t status) { check(status, "a rung's call to the runtime"); }

void ArrayGpu::fill_bytes(void* memory, int byte, std::size_t bytes) const {
  if (bytes > 0) HIP_CHECK(hipMemsetAsync(memory, byte, bytes, stream().get()));
}

void ArrayGpu::resize_scratch(std::size_t bytes) {
  scratch_ = {};  // The last rung's goes first, to make room.
  scratch_ = DeviceBuffer<std::byte>(bytes);
}

const void* ArrayGpu::upload_bytes(const void* from, std::size_t bytes) {
  std::byte* const to = inputs_.emplace_back(bytes).data();
  copy(to, static_cast<const std::byte*>(from), bytes, hipMemcpyHostToDevice, stream());
  return to;
}

Measurement ArrayGpu::time_copy(std::size_t bytes) {
  inputs_.clear();
  scratch_ = {};
  const DeviceBuffer<std::byte> from(bytes / 2);
  const DeviceBuffer<std::byte> to(bytes / 2);
  fill_bytes(from.data(), poison, from.size());
  const auto timed_run = [&] {
    fill_bytes(to.data(), poison, to.size());  // Leaves the caches as a rung finds them.
    return time_on_device([&] {
      HIP_CHECK(hipMemcpyAsync(to.data(), from.data(), to.size(), hipMemcpyDeviceToDevice,
                               stream().get()));
    });
  };
  timed_run();
  const Timing timing = time_repeatedly(options().repeat, timed_run);
  return {"copy", std::nullopt, timing.median_milliseconds, timing.runs, 0, std::nullopt};
}

}  // namespace hipladder
