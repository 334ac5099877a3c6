#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "common/hip/check.hpp"
#include "common/hip/stream.hpp"

namespace hipladder {

/// Copies on `stream`, and waits until that is done.
template <typename T>
void copy(T* to, const T* from, std::size_t count, hipMemcpyKind kind, const Stream& stream) {
  if (count == 0) return;
  HIP_CHECK(hipMemcpyAsync(to, from, count * sizeof(T), kind, stream.get()));
  stream.synchronize();
}

/// An array on the current device. Its elements start out unwritten.
template <typename T>
class DeviceBuffer {
 public:
  DeviceBuffer() = default;

  explicit DeviceBuffer(std::size_t size) : size_(size) {
    if (size == 0) return;
    void* memory = nullptr;
    HIP_CHECK(hipMalloc(&memory, size * sizeof(T)));
    if (memory == nullptr) check(hipErrorOutOfMemory, "hipMalloc");  // As HIP-CPU reports it.
    data_.reset(static_cast<T*>(memory));
  }

  DeviceBuffer(const std::vector<T>& elements, const Stream& stream)
      : DeviceBuffer(elements.size()) {
    upload(elements, stream);
  }

  [[nodiscard]] T* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Overwrites the elements from `offset` on.
  void upload(const std::vector<T>& elements, const Stream& stream, std::size_t offset = 0) {
    const bool fits = offset <= size_ && elements.size() <= size_ - offset;
    check(fits ? hipSuccess : hipErrorInvalidValue, "DeviceBuffer::upload");
    copy(data() + offset, elements.data(), elements.size(), hipMemcpyHostToDevice, stream);
  }

  [[nodiscard]] std::vector<T> download(const Stream& stream) const {
    std::vector<T> elements(size_);
    copy(elements.data(), data(), size_, hipMemcpyDeviceToHost, stream);
    return elements;
  }

 private:
  struct Free {
    void operator()(T* memory) const { static_cast<void>(hipFree(memory)); }
  };

  std::unique_ptr<T, Free> data_;
  std::size_t size_ = 0;
};

}  // namespace hipladder
