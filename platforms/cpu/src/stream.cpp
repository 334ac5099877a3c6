// Streams and events. Work runs in the call that submits it, which satisfies every ordering that
// streams can ask for. What remains is to check handles, keep times and deliver failures.
#include "stream.hpp"

#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace hipladder::cpu {
namespace {

using Clock = std::chrono::steady_clock;

struct Stream {
  Device* device;
};

struct Event {
  Device* device;
  bool timed;
  std::optional<Clock::time_point> recorded;
};

/// Handles are serial numbers, never reused, so a destroyed one is always recognised.
template <typename Handle, typename Object>
class HandleTable {
 public:
  Handle add(const Object& object) {
    const std::lock_guard lock(mutex_);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): HIP's handles are pointers, never followed here.
    const auto handle = reinterpret_cast<Handle>(++last_serial_);
    objects_.emplace(handle, object);
    return handle;
  }

  std::optional<Object> find(Handle handle) {
    const std::lock_guard lock(mutex_);
    const auto found = objects_.find(handle);
    return found != objects_.end() ? std::optional(found->second) : std::nullopt;
  }

  void replace(Handle handle, const Object& object) {
    const std::lock_guard lock(mutex_);
    const auto found = objects_.find(handle);
    if (found != objects_.end()) found->second = object;
  }

  hipError_t remove(Handle handle) {
    const std::lock_guard lock(mutex_);
    return record(objects_.erase(handle) == 1 ? hipSuccess : hipErrorInvalidHandle);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Handle, Object> objects_;
  std::uintptr_t last_serial_ = 0;
};

// Never destroyed, so that a program's static objects can still release their handles at exit.
auto& streams() {
  static auto* const table = new HandleTable<hipStream_t, Stream>;
  return *table;
}

auto& events() {
  static auto* const table = new HandleTable<hipEvent_t, Event>;
  return *table;
}

}  // namespace

hipError_t find_device(hipStream_t stream, Device*& device) {
  device = current_device();
  if (device == nullptr) return record(hipErrorNoDevice);
  if (stream == nullptr) return hipSuccess;
  const std::optional<Stream> found = streams().find(stream);
  if (!found) return record(hipErrorInvalidHandle);
  device = found->device;
  return hipSuccess;
}

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipStreamCreate(hipStream_t* stream) {
  return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  if (stream == nullptr || flags > hipStreamNonBlocking) return record(hipErrorInvalidValue);
  *stream = streams().add({current_device()});
  return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream) { return streams().remove(stream); }

hipError_t hipStreamQuery(hipStream_t stream) { return hipStreamSynchronize(stream); }

hipError_t hipStreamSynchronize(hipStream_t stream) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  return device->synchronize();
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  if (!events().find(event)) return record(hipErrorInvalidHandle);
  return record(flags == 0 ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipEventCreate(hipEvent_t* event) {
  return hipEventCreateWithFlags(event, hipEventDefault);
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  if (event == nullptr || (flags & ~(hipEventBlockingSync | hipEventDisableTiming)) != 0) {
    return record(hipErrorInvalidValue);
  }
  *event = events().add({current_device(), (flags & hipEventDisableTiming) == 0, std::nullopt});
  return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) { return events().remove(event); }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  Device* device = nullptr;
  if (const hipError_t error = find_device(stream, device)) return error;
  std::optional<Event> found = events().find(event);
  if (!found || found->device != device) return record(hipErrorInvalidHandle);
  found->recorded = Clock::now();
  events().replace(event, *found);
  return hipSuccess;
}

hipError_t hipEventQuery(hipEvent_t event) { return hipEventSynchronize(event); }

hipError_t hipEventSynchronize(hipEvent_t event) {
  const std::optional<Event> found = events().find(event);
  return found ? found->device->synchronize() : record(hipErrorInvalidHandle);
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  if (milliseconds == nullptr) return record(hipErrorInvalidValue);
  const std::optional<Event> first = events().find(start);
  const std::optional<Event> last = events().find(stop);
  const auto has_time = [](const auto& event) { return event && event->timed && event->recorded; };
  if (!has_time(first) || !has_time(last) || first->device != last->device) {
    return record(hipErrorInvalidHandle);
  }
  const std::chrono::duration<float, std::milli> elapsed = *last->recorded - *first->recorded;
  *milliseconds = elapsed.count();
  return hipSuccess;
}
