#pragma once

#include <hsa/hsa.h>

namespace hipladder::hsa {

/// Owns one of HSA's handles: a struct around an integer, which is zero until it is created.
template <typename Handle, hsa_status_t (*Destroy)(Handle)>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (handle_.handle != 0) Destroy(handle_);
  }

  [[nodiscard]] Handle get() const { return handle_; }

  /// For the call that creates it.
  Handle* receiver() { return &handle_; }

 private:
  Handle handle_{};
};

}  // namespace hipladder::hsa
