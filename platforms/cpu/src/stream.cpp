// Streams and events. As work is never pending, what remains is to check handles, keep times and
// deliver failures.
#include "stream.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

#include "handle_table.hpp"

namespace hipladder::cpu {
namespace {

using Clock = std::chrono::steady_clock;

// As on AMD's GPUs. A lower number is more urgent.
constexpr int least_priority = 1;
constexpr int greatest_priority = -1;

struct Event {
  Device* device = nullptr;
  bool timed = false;
  std::mutex mutex{};
  std::optional<Clock::time_point> recorded{};
  std::shared_ptr<Capture> capture{};  ///< If it was last recorded in one.
  Timeline moment{};

  std::optional<Clock::time_point> time() {
    const std::lock_guard lock(mutex);
    return timed ? recorded : std::nullopt;
  }
};

using Streams = HandleTable<hipStream_t, Stream>;
using Events = HandleTable<hipEvent_t, Event>;

// NOLINTNEXTLINE(performance-no-int-to-ptr): HIP's special streams are small numbers.
bool is_per_thread(hipStream_t handle) { return handle == hipStreamPerThread; }

hipError_t refuse_foreign_event([[maybe_unused]] const char* call) {
  if constexpr (checker::enabled) checker::note_foreign_handle(call, "an event");
  return record(hipErrorInvalidHandle);
}

/// Gives `*result` what `get` takes from the stream.
template <typename T, typename Get>
hipError_t ask(hipStream_t handle, T* result, Get get) {
  std::shared_ptr<Stream> stream;
  if (result == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = find_stream(handle, stream)) return error;
  *result = get(*stream);
  return hipSuccess;
}

/// The function may tell the host that it has run, in ways that the checker cannot see. So that
/// counts as a wait.
template <typename Call>
hipError_t call_on_host(hipStream_t handle, Call call) {
  std::shared_ptr<Stream> stream;
  if (const hipError_t error = find_stream(handle, stream)) return error;
  return stream->add([call, timeline = stream->timeline()](Device& device) {
    if constexpr (checker::enabled) {
      checker::note_wait(*timeline, *timeline_for(nullptr));
      checker::note_host_wait(*timeline);
    }
    call(device);
    return hipSuccess;
  });
}

}  // namespace

void Stream::add_wait([[maybe_unused]] const Timeline& waiter,
                      [[maybe_unused]] const Timeline& awaited) const {
  if constexpr (checker::enabled) {
    static_cast<void>(add([=](Device& /*device*/) {
      checker::note_wait(*waiter, *awaited);
      return hipSuccess;
    }));
  }
}

void Stream::note_host_wait() const {
  if constexpr (checker::enabled) {
    if (capture() == nullptr) checker::note_host_wait(*own_timeline);
  }
}

hipError_t Stream::deliver_failure() const {
  return capture() != nullptr ? capture()->invalidate(hipErrorStreamCaptureUnsupported)
                              : device->synchronize();
}

// NOLINTNEXTLINE(performance-no-int-to-ptr)
bool is_null(hipStream_t handle) { return handle == nullptr || handle == hipStreamLegacy; }

hipError_t find_stream(hipStream_t handle, std::shared_ptr<Stream>& stream,
                       hipError_t if_destroyed) {
  Device* const device = current_device();
  if (device == nullptr) return record(hipErrorNoDevice);
  if (is_null(handle)) {
    stream = std::make_shared<Stream>(Stream{device, timeline_for(device, checker::Tie::null)});
  } else if (is_per_thread(handle)) {
    thread_local std::shared_ptr<Stream> own;
    if (!own || own->device != device)
      own = std::make_shared<Stream>(Stream{device, timeline_for(device, checker::Tie::blocking)});
    stream = own;
  } else {
    stream = Streams::get().find(handle);
  }
  return record(stream ? hipSuccess : if_destroyed);
}

}  // namespace hipladder::cpu

using namespace hipladder;
using namespace hipladder::cpu;

hipError_t hipStreamCreate(hipStream_t* stream) {
  return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  if (stream == nullptr || flags > hipStreamNonBlocking) return record(hipErrorInvalidValue);
  const auto tie = flags == hipStreamNonBlocking ? checker::Tie::none : checker::Tie::blocking;
  *stream = Streams::get().add(
      std::make_shared<Stream>(Stream{current_device(), timeline_for(current_device(), tie), flags,
                                      std::clamp(priority, greatest_priority, least_priority)}));
  return hipSuccess;
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = least_priority;
  if (greatest != nullptr) *greatest = greatest_priority;
  return hipSuccess;
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
  return ask(stream, flags, [](const Stream& found) { return found.flags; });
}

hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
  return ask(stream, priority, [](const Stream& found) { return found.priority; });
}

hipError_t hipStreamGetDevice(hipStream_t stream, int* device) {
  return ask(stream, device, [](const Stream& found) { return ordinal_of(*found.device); });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  int device = -1;
  hipStreamGetDevice(stream, &device);
  return device;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  if (is_null(stream) || is_per_thread(stream)) return record(hipErrorInvalidHandle);
  return record(Streams::get().remove(stream) ? hipSuccess : hipErrorContextIsDestroyed);
}

hipError_t hipStreamQuery(hipStream_t stream) { return hipStreamSynchronize(stream); }

hipError_t hipStreamSynchronize(hipStream_t stream) {
  std::shared_ptr<Stream> found;
  if (const hipError_t error = find_stream(stream, found)) return error;
  found->note_host_wait();
  return found->deliver_failure();
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  std::shared_ptr<Stream> found;
  if (const hipError_t error = find_stream(stream, found, hipErrorInvalidHandle)) return error;
  const std::shared_ptr<Event> awaited = Events::get().find(event);
  if (!awaited) return record(hipErrorInvalidHandle);
  if (flags != 0) return record(hipErrorInvalidValue);
  const std::lock_guard lock(awaited->mutex);
  if (found->capture() == nullptr && awaited->capture) {
    found->last_capture = awaited->capture;
    found->branch = timeline_for(found->device);
  }
  if (awaited->moment) found->add_wait(found->timeline(), awaited->moment);
  return hipSuccess;
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data,
                                unsigned flags) {
  if (callback == nullptr || flags != 0) return record(hipErrorInvalidValue);
  return call_on_host(stream,
                      [=](Device& device) { callback(stream, device.kernel_failure, data); });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data) {
  if (function == nullptr) return record(hipErrorInvalidValue);
  return call_on_host(stream, [=](Device& /*device*/) { function(data); });
}

hipError_t hipEventCreate(hipEvent_t* event) {
  return hipEventCreateWithFlags(event, hipEventDefault);
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  if (event == nullptr || (flags & ~(hipEventBlockingSync | hipEventDisableTiming)) != 0) {
    return record(hipErrorInvalidValue);
  }
  const auto made = std::make_shared<Event>();
  made->device = current_device();
  made->timed = (flags & hipEventDisableTiming) == 0;
  *event = Events::get().add(made);
  return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return record(Events::get().remove(event) ? hipSuccess : hipErrorInvalidHandle);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  std::shared_ptr<Stream> in;
  if (const hipError_t error = find_stream(stream, in)) return error;
  const std::shared_ptr<Event> found = Events::get().find(event);
  if (!found) return record(hipErrorInvalidHandle);
  if (found->device != in->device) return refuse_foreign_event("hipEventRecord");
  const std::lock_guard lock(found->mutex);
  found->capture = in->capture() != nullptr ? in->last_capture : nullptr;
  if (!found->capture) found->recorded = Clock::now();
  found->moment = timeline_for(in->device);
  in->add_wait(found->moment, in->timeline());
  return hipSuccess;
}

hipError_t hipEventQuery(hipEvent_t event) { return hipEventSynchronize(event); }

hipError_t hipEventSynchronize(hipEvent_t event) {
  const std::shared_ptr<Event> found = Events::get().find(event);
  if (!found) return record(hipErrorInvalidHandle);
  if constexpr (checker::enabled) {
    const std::lock_guard lock(found->mutex);
    if (found->moment) checker::note_host_wait(*found->moment);
  }
  return found->device->synchronize();
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  if (milliseconds == nullptr) return record(hipErrorInvalidValue);
  const std::shared_ptr<Event> first = Events::get().find(start);
  const std::shared_ptr<Event> last = Events::get().find(stop);
  if (!first || !last) return record(hipErrorInvalidHandle);
  if (first->device != last->device) return refuse_foreign_event("hipEventElapsedTime");
  const auto from = first->time();
  const auto to = last->time();
  if (!from || !to) return record(hipErrorInvalidHandle);
  if constexpr (checker::enabled) {
    const std::lock_guard lock(last->mutex);
    checker::inspect_timing(*last->moment);
  }
  *milliseconds = std::chrono::duration<float, std::milli>(*to - *from).count();
  return hipSuccess;
}
