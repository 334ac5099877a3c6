// float4 and its kin, with HIP's sizes, alignments and element-wise operators.
#pragma once

#include <type_traits>

#include "../hip_runtime_api.h"

template <typename T, int size>
struct HIP_vector_type;

template <typename T>
struct HIP_vector_type<T, 1> {
  HIP_vector_type() = default;
  constexpr HIP_vector_type(T first) : x(first) {}
  T x;
};

template <typename T>
struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T all) : x(all), y(all) {}
  template <typename X, typename Y>
  constexpr HIP_vector_type(X first, Y second) : x(first), y(second) {}
  T x, y;
};

template <typename T>
struct HIP_vector_type<T, 3> {
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T all) : x(all), y(all), z(all) {}
  template <typename X, typename Y, typename Z>
  constexpr HIP_vector_type(X first, Y second, Z third) : x(first), y(second), z(third) {}
  T x, y, z;
};

template <typename T>
struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> {
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T all) : x(all), y(all), z(all), w(all) {}
  template <typename X, typename Y, typename Z, typename W>
  constexpr HIP_vector_type(X first, Y second, Z third, W fourth)
      : x(first), y(second), z(third), w(fourth) {}
  T x, y, z, w;
};

template <typename T, int size, typename Operation>
constexpr HIP_vector_type<T, size> hip_element_wise(HIP_vector_type<T, size> a,
                                                    HIP_vector_type<T, size> b,
                                                    Operation operation) {
  a.x = operation(a.x, b.x);
  if constexpr (size > 1) a.y = operation(a.y, b.y);
  if constexpr (size > 2) a.z = operation(a.z, b.z);
  if constexpr (size > 3) a.w = operation(a.w, b.w);
  return a;
}

// NOLINTBEGIN(bugprone-macro-parentheses): operators and types take none.

// The scalar's type is not deduced, so it converts to the element's.
#define HIPLADDER_OPERATOR(op, assign)                                                          \
  template <typename T, int size>                                                               \
  constexpr HIP_vector_type<T, size> operator op(HIP_vector_type<T, size> a,                    \
                                                 HIP_vector_type<T, size> b) {                  \
    return hip_element_wise(a, b, [](T left, T right) { return left op right; });               \
  }                                                                                             \
  template <typename T, int size>                                                               \
  constexpr HIP_vector_type<T, size> operator op(HIP_vector_type<T, size> a,                    \
                                                 std::common_type_t<T> b) {                     \
    return a op HIP_vector_type<T, size>(b);                                                    \
  }                                                                                             \
  template <typename T, int size>                                                               \
  constexpr HIP_vector_type<T, size> operator op(std::common_type_t<T> a,                       \
                                                 HIP_vector_type<T, size> b) {                  \
    return HIP_vector_type<T, size>(a) op b;                                                    \
  }                                                                                             \
  template <typename T, int size, typename Operand>                                             \
  constexpr HIP_vector_type<T, size>& operator assign(HIP_vector_type<T, size>& a, Operand b) { \
    return a = a op b;                                                                          \
  }

HIPLADDER_OPERATOR(+, +=)
HIPLADDER_OPERATOR(-, -=)
HIPLADDER_OPERATOR(*, *=)
HIPLADDER_OPERATOR(/, /=)
HIPLADDER_OPERATOR(%, %=)
HIPLADDER_OPERATOR(&, &=)
HIPLADDER_OPERATOR(|, |=)
HIPLADDER_OPERATOR(^, ^=)
HIPLADDER_OPERATOR(<<, <<=)
HIPLADDER_OPERATOR(>>, >>=)
#undef HIPLADDER_OPERATOR

template <typename T, int size>
constexpr HIP_vector_type<T, size> operator-(HIP_vector_type<T, size> a) {
  return hip_element_wise(a, a, [](T element, T) { return -element; });
}

template <typename T, int size>
constexpr bool operator==(HIP_vector_type<T, size> a, HIP_vector_type<T, size> b) {
  bool equal = true;
  hip_element_wise(a, b, [&equal](T left, T right) { return equal = equal && left == right; });
  return equal;
}

template <typename T, int size>
constexpr bool operator!=(HIP_vector_type<T, size> a, HIP_vector_type<T, size> b) {
  return !(a == b);
}

#define HIPLADDER_VECTORS_BUT_THREE(name, T)                            \
  using name##1 = HIP_vector_type<T, 1>;                                \
  using name##2 = HIP_vector_type<T, 2>;                                \
  using name##4 = HIP_vector_type<T, 4>;                                \
  constexpr name##1 make_##name##1(T x) { return {x}; }                 \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

#define HIPLADDER_VECTORS(name, T)       \
  using name##3 = HIP_vector_type<T, 3>; \
  HIPLADDER_VECTORS_BUT_THREE(name, T)

// NOLINTEND(bugprone-macro-parentheses)

HIPLADDER_VECTORS(char, signed char)
HIPLADDER_VECTORS(uchar, unsigned char)
HIPLADDER_VECTORS(short, short)
HIPLADDER_VECTORS(ushort, unsigned short)
HIPLADDER_VECTORS(int, int)
HIPLADDER_VECTORS_BUT_THREE(uint, unsigned)  // uint3 is the type of threadIdx.
HIPLADDER_VECTORS(long, long)
HIPLADDER_VECTORS(ulong, unsigned long)
HIPLADDER_VECTORS(longlong, long long)
HIPLADDER_VECTORS(ulonglong, unsigned long long)
HIPLADDER_VECTORS(float, float)
HIPLADDER_VECTORS(double, double)
#undef HIPLADDER_VECTORS
#undef HIPLADDER_VECTORS_BUT_THREE
