// A sort that reads like the standard library's, and runs on a device:
//
//   hipladder::sort(hipladder::on_device(0), v.begin(), v.end(), std::greater<>{});
#pragma once

#include <hipladder/sort.hpp>

#include <algorithm>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace hipladder {

struct OnDevice {
  int device;
};

constexpr OnDevice on_device(int device) { return {device}; }

class DeviceError : public std::runtime_error {
 public:
  DeviceError(hipError_t status, const std::string& action)
      : std::runtime_error("hipladder: could not " + action + ": " + hipGetErrorString(status)),
        status_(status) {}

  [[nodiscard]] hipError_t status() const { return status_; }

 private:
  hipError_t status_;
};

namespace detail {

/// A device, a stream and a buffer, borrowed for one call. The caller's own device is current
/// again afterwards.
class DeviceLoan {
 public:
  // Delegating makes the object whole, so its destructor runs even if a later step throws.
  DeviceLoan(int device, std::size_t bytes) : DeviceLoan() {
    check(hipSetDevice(device), "use device " + std::to_string(device));
    if (!has_few_streams) check(hipStreamCreate(&stream_), "create a stream");
    if (bytes == 0) return;
    const hipError_t status = hipMalloc(&memory_, bytes);
    check(status == hipSuccess && memory_ == nullptr ? hipErrorOutOfMemory : status,
          "allocate " + std::to_string(bytes) + " bytes on the device");
  }

  ~DeviceLoan() {
    if (memory_ != nullptr) static_cast<void>(hipFree(memory_));
    if (stream_ != nullptr) static_cast<void>(hipStreamDestroy(stream_));
    static_cast<void>(hipSetDevice(callers_device_));
  }

  DeviceLoan(const DeviceLoan&) = delete;
  DeviceLoan& operator=(const DeviceLoan&) = delete;

  /// Sorts `count` keys at `host`, which is not written until the sort has succeeded.
  template <typename Key, typename Compare>
  void sort(void* host, std::size_t count, Compare compare) {
    if (count < 2) return;
    const std::size_t bytes = count * sizeof(Key);
    check(hipMemcpyAsync(memory_, host, bytes, hipMemcpyHostToDevice, stream_), "upload the keys");
    check(hipladder::sort(static_cast<Key*>(memory_), count, compare, stream_), "start the sort");
    check(hipStreamSynchronize(stream_), "sort");
    check(hipMemcpyAsync(host, memory_, bytes, hipMemcpyDeviceToHost, stream_), "fetch the keys");
    check(hipStreamSynchronize(stream_), "fetch the keys");
  }

 private:
  DeviceLoan() { check(hipGetDevice(&callers_device_), "find a device"); }

  static void check(hipError_t status, const std::string& action) {
    if (status == hipSuccess) return;
    static_cast<void>(hipGetLastError());  // The exception reports it, so HIP need not again.
    throw DeviceError(status, action);
  }

  int callers_device_ = 0;
  hipStream_t stream_ = nullptr;
  void* memory_ = nullptr;
};

template <typename Iterator, typename Key>
inline constexpr bool is_contiguous =
    std::is_pointer_v<Iterator> ||
    (std::is_same_v<Iterator, typename std::vector<Key>::iterator> && !std::is_same_v<Key, bool>);

}  // namespace detail

/// Sorts [first, last) as std::sort does, and returns when it is done. On failure it throws
/// DeviceError, and the range is as it was.
template <typename Iterator, typename Compare = Ascending>
void sort(OnDevice where, Iterator first, Iterator last, Compare compare = {}) {
  using Traits = std::iterator_traits<Iterator>;
  using Key = typename Traits::value_type;
  constexpr bool is_random_access =
      std::is_base_of_v<std::random_access_iterator_tag, typename Traits::iterator_category>;
  static_assert(is_random_access, "hipladder: the iterators must be random-access");
  constexpr bool is_const = std::is_const_v<std::remove_reference_t<typename Traits::reference>>;
  using Element = std::conditional_t<is_const, const Key, Key>;

  if constexpr (is_random_access && detail::can_go_to_device<Element, detail::NoValue, Compare>()) {
    if (last < first) throw DeviceError(hipErrorInvalidValue, "sort a range that runs backwards");
    const auto count = static_cast<std::size_t>(last - first);
    detail::DeviceLoan loan(where.device, count * sizeof(Key));
    if constexpr (detail::is_contiguous<Iterator, Key>) {
      loan.sort<Key>(count == 0 ? nullptr : std::addressof(*first), count, compare);
    } else {
      using Words = detail::WordsOf<Key>;
      std::vector<Words> gathered(count);
      std::transform(first, last, gathered.begin(),
                     [](const Key& key) { return __builtin_bit_cast(Words, key); });
      loan.sort<Key>(gathered.data(), count, compare);
      std::transform(gathered.begin(), gathered.end(), first,
                     [](const Words& words) { return __builtin_bit_cast(Key, words); });
    }
  }
}

}  // namespace hipladder
