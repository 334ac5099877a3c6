#include "common/hip/stream.hpp"

#include "common/hip/check.hpp"

namespace hipladder {

Event::Event() {
  hipEvent_t event = nullptr;
  HIP_CHECK(hipEventCreate(&event));
  event_.reset(event);
}

Stream::Stream() {
  hipStream_t stream = nullptr;
  HIP_CHECK(hipStreamCreate(&stream));
  stream_.reset(stream);
}

void Stream::synchronize() const { HIP_CHECK(hipStreamSynchronize(get())); }

double Stream::time(const std::function<void()>& enqueue) const {
  HIP_CHECK(hipEventRecord(start_.get(), get()));
  enqueue();
  HIP_CHECK(hipEventRecord(stop_.get(), get()));
  synchronize();
  float milliseconds = 0;
  HIP_CHECK(hipEventElapsedTime(&milliseconds, start_.get(), stop_.get()));
  return milliseconds;
}

}  // namespace hipladder
