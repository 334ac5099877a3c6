#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/hip/device_buffer.hpp"
#include "common/hip/hip_sample.hpp"

namespace hipladder {

/// The part of ArraySample that knows no types. What is public is the `gpu` that a rung is given.
class ArrayGpu : public HipSample {
 public:
  /// As HipSample's, but the empty grid of an empty array is no error.
  template <typename Kernel, typename... Arguments>
  void launch(Kernel kernel, dim3 grid, dim3 block, std::size_t shared_bytes,
              Arguments... arguments) {
    if (grid.x > 0) HipSample::launch(kernel, grid, block, shared_bytes, arguments...);
  }

  /// Throws unless a rung's own call to HIP, or to a library, has succeeded.
  static void require(hipError_t status);

  /// Sets `count` elements to zero, on the sample's stream.
  template <typename T>
  void zero(T* elements, std::size_t count) const {
    fill_bytes(elements, 0, count * sizeof(T));
  }

  /// As much device memory as the rung's row asked for. Each run finds rubbish in it.
  template <typename T = void>
  [[nodiscard]] T* scratch() const {
    return static_cast<T*>(static_cast<void*>(scratch_.data()));
  }
  [[nodiscard]] std::size_t scratch_bytes() const { return scratch_.size(); }

  [[nodiscard]] unsigned compute_units() const { return compute_units_; }

 protected:
  /// As a float, four of these are a NaN.
  static constexpr int poison = 0xff;

  ArrayGpu(Ladder ladder, const Options& options);

  /// Copies a vector or a string to the device, where it stays until the last rung has run.
  template <typename Array>
  const auto* upload(const Array& array) {
    using Element = typename Array::value_type;
    return static_cast<const Element*>(upload_bytes(array.data(), array.size() * sizeof(Element)));
  }

  void fill_bytes(void* memory, int byte, std::size_t bytes) const;
  void resize_scratch(std::size_t bytes);

  /// Frees the inputs and the scratch, and times a copy that reads and writes `bytes` in all.
  Measurement time_copy(std::size_t bytes);

 private:
  const void* upload_bytes(const void* from, std::size_t bytes);

  unsigned compute_units_;
  std::vector<DeviceBuffer<std::byte>> inputs_;
  DeviceBuffer<std::byte> scratch_;
};

}  // namespace hipladder
