#pragma once

#include <cstddef>
#include <cstdint>

namespace hipladder::detail {

/// Lays arrays out in the caller's scratch, which may have any alignment. With none, it measures.
class Arena {
 public:
  explicit Arena(void* memory = nullptr) : memory_(static_cast<char*>(memory)) {}

  template <typename T>
  T* take(std::size_t count) {
    constexpr std::size_t alignment = alignof(T) > 256 ? alignof(T) : 256;
    const std::size_t offset = used_;
    used_ += count * sizeof(T) + alignment;
    most_used_ = used_ > most_used_ ? used_ : most_used_;
    if (memory_ == nullptr) return nullptr;
    const std::size_t excess = reinterpret_cast<std::uintptr_t>(memory_ + offset) % alignment;
    return reinterpret_cast<T*>(memory_ + offset + (alignment - excess));
  }

  /// Calls `stage()`, and then lets later arrays take the place of those that it took.
  template <typename Stage>
  void lend(Stage stage) {
    const std::size_t before = used_;
    stage();
    used_ = before;
  }

  [[nodiscard]] std::size_t bytes() const { return most_used_; }

 private:
  char* memory_;
  std::size_t used_ = 0;
  std::size_t most_used_ = 0;
};

}  // namespace hipladder::detail
