// Wide loads and stores: 16 bytes in one instruction.
#pragma once

#include <hipladder/platform.hpp>

#include <cstddef>

namespace hipladder {

/// Four 32-bit numbers, like HIP's float4 but with an index. Its alignment lets the compiler move
/// it in one piece, and holds for every fourth element of what hipMalloc returns.
template <typename T>
struct alignas(16) Quad {
  T at[4];
};

template <typename T>
__device__ inline Quad<T> load_quad(const T* first) {
  return *reinterpret_cast<const Quad<T>*>(first);
}

template <typename T>
__device__ inline void store_quad(T* first, const Quad<T>& quad) {
  detail::store_wide(reinterpret_cast<Quad<T>*>(first), quad);
}

/// Elements `first` to `first + 3`, with zero for those past `length`. `first` is a multiple of
/// four, and `is_aligned` says whether `array` itself starts on a quad.
template <typename T, typename Index>
__device__ inline Quad<T> load_quad(const T* array, Index first, Index length,
                                    bool is_aligned = true) {
  if (is_aligned && first + 4 <= length) return load_quad(array + first);
  Quad<T> quad;
  HIPLADDER_UNROLL
  for (Index i = 0; i < 4; ++i) quad.at[i] = first + i < length ? array[first + i] : T{0};
  return quad;
}

/// The reverse, which drops what lies past `length`.
template <typename T, typename Index>
__device__ inline void store_quad(T* array, Index first, Index length, const Quad<T>& quad,
                                  bool is_aligned = true) {
  if (is_aligned && first + 4 <= length) return store_quad(array + first, quad);
  HIPLADDER_UNROLL
  for (Index i = 0; i < 4; ++i) {
    if (first + i < length) array[first + i] = quad.at[i];
  }
}

}  // namespace hipladder
