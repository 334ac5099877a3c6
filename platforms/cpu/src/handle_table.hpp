#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "platforms/host/lasting.hpp"

namespace hipladder::cpu {

/// The objects behind one type of handle. Handles are serial numbers, never reused, so a destroyed
/// one is always recognised.
template <typename Handle, typename Object>
class HandleTable {
 public:
  static HandleTable& get() { return lasting<HandleTable>(); }

  Handle add(std::shared_ptr<Object> object) {
    const std::lock_guard lock(mutex_);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): HIP's handles are pointers, never followed here.
    const auto handle = reinterpret_cast<Handle>(++last_serial_);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  /// Null if there is none.
  std::shared_ptr<Object> find(Handle handle) {
    const std::lock_guard lock(mutex_);
    const auto found = objects_.find(handle);
    return found != objects_.end() ? found->second : nullptr;
  }

  bool remove(Handle handle) {
    const std::lock_guard lock(mutex_);
    return objects_.erase(handle) == 1;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Handle, std::shared_ptr<Object>> objects_;
  std::uintptr_t last_serial_ = 15;  // The lowest handles name special streams.
};

}  // namespace hipladder::cpu
