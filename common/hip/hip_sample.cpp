#include "common/hip/hip_sample.hpp"

#include "common/timing.hpp"
#include "platforms/describe.hpp"

namespace hipladder {

/// Init: chooses the device with hipSetDevice. Then `stream_` makes a stream and two events.
HipSample::HipSample(const Options& options)
    : device_(use_hip_device(options.device)), repeat_(options.repeat) {}

/// Close: the sample's buffers have gone by now. `scratch_` calls hipFree, and `stream_` destroys
/// the events and the stream.
HipSample::~HipSample() = default;

DeviceMemory HipSample::free_memory() {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  HIP_CHECK(hipMemGetInfo(&free_bytes, &total_bytes));
  return {free_bytes, platform::runs_on_host()};
}

void HipSample::fill_bytes(void* memory, int byte, std::size_t bytes) const {
  if (bytes > 0) HIP_CHECK(hipMemsetAsync(memory, byte, bytes, stream().get()));
}

std::optional<Measurement> HipSample::time_copy(std::size_t bytes, std::size_t copies) {
  if (bytes == 0) return std::nullopt;
  scratch_ = {};
  const DeviceBuffer<std::byte> from(bytes / 2);
  const DeviceBuffer<std::byte> to(bytes / 2);
  fill_bytes(from.data(), poison, from.size());
  const auto timed_run = [&] {
    fill_bytes(to.data(), poison, to.size());  // Leaves the caches as a rung finds them.
    return time_on_device([&] {
      for (std::size_t i = 0; i < copies; ++i) {
        HIP_CHECK(hipMemcpyAsync(to.data(), from.data(), to.size(), hipMemcpyDeviceToDevice,
                                 stream().get()));
      }
    });
  };
  timed_run();
  const Timing timing = time_repeatedly(repeat_, timed_run);
  return Measurement{"copy", {}, timing.median_milliseconds, timing.runs, 0, {}};
}

}  // namespace hipladder
