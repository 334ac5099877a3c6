#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "common/hip/device_buffer.hpp"
#include "tests/library/harness/key_type.hpp"

namespace hipladder::test {

/// Device memory between guards, at `skew` bytes past a well-aligned address.
class GuardedBuffer {
 public:
  GuardedBuffer(const Bytes& contents, std::size_t skew, const Stream& stream)
      : memory_(contents.size() + 2 * guard_bytes + alignment + skew), size_(contents.size()) {
    start_ =
        guard_bytes + (0 - reinterpret_cast<std::uintptr_t>(memory_.data())) % alignment + skew;
    Bytes image(memory_.size(), guard);
    std::copy(contents.begin(), contents.end(), image.data() + start_);
    memory_.upload(image, stream);
  }

  [[nodiscard]] unsigned char* data() const { return memory_.data() + start_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void upload(const Bytes& contents, const Stream& stream) const {
    copy(data(), contents.data(), size_, hipMemcpyHostToDevice, stream);
  }

  /// Throws if a guard has changed.
  [[nodiscard]] Bytes download(const Stream& stream) const {
    const Bytes image = memory_.download(stream);
    const unsigned char* first = image.data() + start_;
    const unsigned char* last = first + size_;
    const auto is_guard = [](unsigned char byte) { return byte == guard; };
    if (!std::all_of(image.data(), first, is_guard))
      throw std::runtime_error("memory before a buffer was written");
    if (!std::all_of(last, image.data() + image.size(), is_guard))
      throw std::runtime_error("memory after a buffer was written");
    return {first, last};
  }

 private:
  static constexpr std::size_t guard_bytes = 4096;
  static constexpr std::size_t alignment = 256;
  static constexpr unsigned char guard = 0xa5;

  DeviceBuffer<unsigned char> memory_;
  std::size_t size_;
  std::size_t start_ = 0;
};

}  // namespace hipladder::test
