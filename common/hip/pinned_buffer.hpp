#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "common/hip/check.hpp"

namespace hipladder {

/// Host memory that is never paged out, so that the device can copy it while the host goes on.
template <typename T>
class PinnedBuffer {
 public:
  PinnedBuffer() = default;

  explicit PinnedBuffer(const std::vector<T>& elements) {
    if (elements.empty()) return;
    void* memory = nullptr;
    HIP_CHECK(hipHostMalloc(&memory, elements.size() * sizeof(T)));
    data_.reset(static_cast<T*>(memory));
    std::copy(elements.begin(), elements.end(), data());
  }

  [[nodiscard]] T* data() const { return data_.get(); }

 private:
  struct Free {
    void operator()(T* memory) const { static_cast<void>(hipHostFree(memory)); }
  };

  std::unique_ptr<T, Free> data_;
};

}  // namespace hipladder
