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
    objects_.emplace(++last_serial_, std::move(object));
    return __builtin_bit_cast(Handle, last_serial_);
  }

  /// Null if there is none.
  std::shared_ptr<Object> find(Handle handle) {
    const std::lock_guard lock(mutex_);
    const auto found = objects_.find(__builtin_bit_cast(std::uint64_t, handle));
    return found != objects_.end() ? found->second : nullptr;
  }

  bool remove(Handle handle) {
    const std::lock_guard lock(mutex_);
    return objects_.erase(__builtin_bit_cast(std::uint64_t, handle)) == 1;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    objects_.clear();
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::shared_ptr<Object>> objects_;
  std::uint64_t last_serial_ = 15;  // The lowest handles name special streams.
};

}  // namespace hipladder::cpu
