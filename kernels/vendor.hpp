// The vendor's library: rocPRIM on AMD, and CUB on NVIDIA. A CPU has rocPRIM only under hipcc-cpu,
// with HIPLADDER_ROCPRIM defined.
//
// As in both libraries, a call with null `scratch` only sets `scratch_bytes` to what it needs.
#pragma once

#include <hipladder/platform.hpp>

#include <cstddef>

// Leaving rocPRIM out saves most of the compiler's time, where only our kernels are of interest.
#if defined(HIPLADDER_AMD_GPU) && !defined(HIPLADDER_CPU_RUNTIME) && !defined(HIPLADDER_NO_ROCPRIM)
#define HIPLADDER_ROCPRIM
#endif

#if defined(__CUDACC__)
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#elif defined(HIPLADDER_ROCPRIM)
// Some releases of rocPRIM use these two without including them.
#include <chrono>
#include <cstring>
#include <rocprim/rocprim_version.hpp>
// rocPRIM 3 does not know gfx950, but it knows the family that LLVM counts it in.
#if defined(__gfx950__) && !defined(__gfx9_4_generic__) && ROCPRIM_VERSION_MAJOR < 4
#define __gfx9_4_generic__ 1
#include <rocprim/config.hpp>
#undef __gfx9_4_generic__
#endif
#include <rocprim/rocprim.hpp>
#endif

namespace hipladder::vendor {

#if defined(__CUDACC__)
inline constexpr const char* name = "CUB";
#elif defined(HIPLADDER_ROCPRIM)
inline constexpr const char* name = "rocPRIM";
#else
inline constexpr const char* name = "";
#endif

inline constexpr bool exists = name[0] != '\0';

struct Less {
  template <typename Key>
  __host__ __device__ bool operator()(Key a, Key b) const {
    return a < b;
  }
};

/// Sorts unsigned keys ascending. The result is in `keys` or in `spare`, and `keys` points to it.
template <typename Bits>
hipError_t radix_sort(Bits*& keys, Bits* spare, std::size_t length, void* scratch,
                      std::size_t& scratch_bytes, hipStream_t stream);

/// Sorts unsigned keys ascending, in place.
template <typename Bits>
hipError_t merge_sort(Bits* keys, std::size_t length, void* scratch, std::size_t& scratch_bytes,
                      hipStream_t stream);

/// Two arrays of one size. A sort starts from `current`, and points that at its result.
template <typename T>
struct Buffers {
  T* current;
  T* spare;
};

/// Segment i is [offsets[i], offsets[i + 1]), of `total_length` keys in all.
struct Segments {
  const unsigned* offsets;
  unsigned count;
  unsigned total_length;
};

/// Sorts the unsigned keys of each segment ascending.
template <typename Bits>
hipError_t sort_segments(Buffers<Bits>& keys, Segments segments, void* scratch,
                         std::size_t& scratch_bytes, hipStream_t stream);

/// The same, with values, which keep their order among equal keys.
template <typename Bits, typename Value>
hipError_t stable_sort_segments(Buffers<Bits>& keys, Buffers<Value>& values, Segments segments,
                                void* scratch, std::size_t& scratch_bytes, hipStream_t stream);

#if defined(__CUDACC__)

template <typename Bits>
hipError_t radix_sort(Bits*& keys, Bits* spare, std::size_t length, void* scratch,
                      std::size_t& scratch_bytes, hipStream_t stream) {
  cub::DoubleBuffer<Bits> buffers(keys, spare);
  const hipError_t status = cub::DeviceRadixSort::SortKeys(
      scratch, scratch_bytes, buffers, static_cast<unsigned>(length), 0, 8 * sizeof(Bits), stream);
  keys = buffers.Current();
  return status;
}

template <typename Bits>
hipError_t merge_sort(Bits* keys, std::size_t length, void* scratch, std::size_t& scratch_bytes,
                      hipStream_t stream) {
  return cub::DeviceMergeSort::SortKeys(scratch, scratch_bytes, keys, static_cast<unsigned>(length),
                                        Less{}, stream);
}

template <typename Bits>
hipError_t sort_segments(Buffers<Bits>& keys, Segments segments, void* scratch,
                         std::size_t& scratch_bytes, hipStream_t stream) {
  cub::DoubleBuffer<Bits> key_buffers(keys.current, keys.spare);
  const hipError_t status = cub::DeviceSegmentedSort::SortKeys(
      scratch, scratch_bytes, key_buffers, segments.total_length, segments.count, segments.offsets,
      segments.offsets + 1, stream);
  keys = {key_buffers.Current(), key_buffers.Alternate()};
  return status;
}

template <typename Bits, typename Value>
hipError_t stable_sort_segments(Buffers<Bits>& keys, Buffers<Value>& values, Segments segments,
                                void* scratch, std::size_t& scratch_bytes, hipStream_t stream) {
  cub::DoubleBuffer<Bits> key_buffers(keys.current, keys.spare);
  cub::DoubleBuffer<Value> value_buffers(values.current, values.spare);
  const hipError_t status = cub::DeviceSegmentedSort::StableSortPairs(
      scratch, scratch_bytes, key_buffers, value_buffers, segments.total_length, segments.count,
      segments.offsets, segments.offsets + 1, stream);
  keys = {key_buffers.Current(), key_buffers.Alternate()};
  values = {value_buffers.Current(), value_buffers.Alternate()};
  return status;
}

/// Measured on an H100. The radix sort has a kernel of its own for what fits in one block.
template <typename Bits>
constexpr bool merge_sort_is_faster(std::size_t length) {
  return sizeof(Bits) == 4 ? 4096 < length && length <= 1U << 18 : length <= 1U << 21;
}

#elif defined(HIPLADDER_ROCPRIM)

/// rocPRIM takes a null buffer for none, and then counts one of its own into the scratch. A caller
/// that only asks for the size may have none yet, so it lends an address that is never used.
template <typename T>
rocprim::double_buffer<T> double_buffer(Buffers<T> buffers, const void* scratch) {
  static T stand_in;
  const auto or_stand_in = [&](T* buffer) {
    return buffer == nullptr && scratch == nullptr ? &stand_in : buffer;
  };
  return {or_stand_in(buffers.current), or_stand_in(buffers.spare)};
}

template <typename T>
void follow(Buffers<T>& buffers, const rocprim::double_buffer<T>& sorted) {
  if (sorted.current() == buffers.spare) buffers = {buffers.spare, buffers.current};
}

template <typename Bits>
hipError_t radix_sort(Bits*& keys, Bits* spare, std::size_t length, void* scratch,
                      std::size_t& scratch_bytes, hipStream_t stream) {
  auto buffers = double_buffer<Bits>({keys, spare}, scratch);
  const hipError_t status = rocprim::radix_sort_keys(
      scratch, scratch_bytes, buffers, static_cast<unsigned>(length), 0, 8 * sizeof(Bits), stream);
  keys = buffers.current();
  return status;
}

template <typename Bits>
hipError_t merge_sort(Bits* keys, std::size_t length, void* scratch, std::size_t& scratch_bytes,
                      hipStream_t stream) {
  return rocprim::merge_sort(scratch, scratch_bytes, keys, keys, length, Less{}, stream);
}

template <typename Bits>
hipError_t sort_segments(Buffers<Bits>& keys, Segments segments, void* scratch,
                         std::size_t& scratch_bytes, hipStream_t stream) {
  auto key_buffers = double_buffer(keys, scratch);
  const hipError_t status = rocprim::segmented_radix_sort_keys(
      scratch, scratch_bytes, key_buffers, segments.total_length, segments.count, segments.offsets,
      segments.offsets + 1, 0, 8 * sizeof(Bits), stream);
  follow(keys, key_buffers);
  return status;
}

template <typename Bits, typename Value>
hipError_t stable_sort_segments(Buffers<Bits>& keys, Buffers<Value>& values, Segments segments,
                                void* scratch, std::size_t& scratch_bytes, hipStream_t stream) {
  auto key_buffers = double_buffer(keys, scratch);
  auto value_buffers = double_buffer(values, scratch);
  const hipError_t status = rocprim::segmented_radix_sort_pairs(
      scratch, scratch_bytes, key_buffers, value_buffers, segments.total_length, segments.count,
      segments.offsets, segments.offsets + 1, 0, 8 * sizeof(Bits), stream);
  follow(keys, key_buffers);
  follow(values, value_buffers);
  return status;
}

#endif

/// The faster of the two sorts at this length. Its spare keys are part of its scratch.
template <typename Bits>
hipError_t sort(Bits*& keys, std::size_t length, void* scratch, std::size_t& scratch_bytes,
                hipStream_t stream) {
#if defined(__CUDACC__)  // rocPRIM's radix sort makes this choice by itself.
  if (merge_sort_is_faster<Bits>(length)) {
    return merge_sort(keys, length, scratch, scratch_bytes, stream);
  }
#endif
  constexpr std::size_t alignment = 256;
  const std::size_t spare_bytes = (length * sizeof(Bits) + alignment - 1) / alignment * alignment;
  const bool only_asks = scratch == nullptr;
  std::size_t own_bytes = only_asks ? 0 : scratch_bytes - spare_bytes;
  const hipError_t status = radix_sort(
      keys, static_cast<Bits*>(scratch), length,
      only_asks ? nullptr : static_cast<char*>(scratch) + spare_bytes, own_bytes, stream);
  scratch_bytes = spare_bytes + own_bytes;
  return status;
}

}  // namespace hipladder::vendor
