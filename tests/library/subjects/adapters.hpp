// Turns an instantiation of a library call into a Subject.
#pragma once

#include <hipladder/sort.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

#include "tests/library/harness/subject.hpp"

namespace hipladder::test {

template <std::size_t Size, std::size_t Alignment = 1>
struct alignas(Alignment) Record {
  Record() = delete;

  [[nodiscard]] __host__ __device__ unsigned rank() const { return bytes[0] + 256U * bytes[1]; }
  [[nodiscard]] __host__ __device__ bool is_real() const {
    return (bytes[Size - 1] & 0xf0) == record_seal;
  }

  unsigned char bytes[Size];
};

using OddSized = Record<3>;
using OverAligned = Record<32, 32>;
using Heavy = Record<136, 8>;  // Gets the smallest tile.
using Bulky = Record<264, 4>;  // Gets no tile.

struct ByRank {
  bool increasing;
  bool is_strict;
  unsigned* strangers;

  template <typename Key>
  __device__ bool operator()(const Key& a, const Key& b) const {
    if (!a.is_real() || !b.is_real()) atomicAdd(strangers, 1U);
    if (a.rank() == b.rank()) return !is_strict;
    return increasing ? a.rank() < b.rank() : b.rank() < a.rank();
  }
};

/// Ascending or Descending, as the call asks.
struct EitherWay {};

template <typename Order>
inline constexpr Directions directions_of =
    std::is_same_v<Order, Ascending>    ? Directions::increasing
    : std::is_same_v<Order, Descending> ? Directions::decreasing
                                        : Directions::both;

template <typename Key>
KeyType key_type() {
  using Kind = KeyType::Kind;
  const std::string bits = std::to_string(8 * sizeof(Key));
  constexpr Element element = element_of<Key>();
  if (std::is_same_v<Key, __half>) return {"f16", Kind::floating, element, 10};
  if (std::is_same_v<Key, hip_bfloat16>) return {"bf16", Kind::floating, element, 7};
  if (std::is_same_v<Key, float>) return {"f32", Kind::floating, element, 23};
  if (std::is_same_v<Key, double>) return {"f64", Kind::floating, element, 52};
  if (std::is_unsigned_v<Key>) return {"u" + bits, Kind::unsigned_integer, element};
  if (std::is_signed_v<Key>) return {"i" + bits, Kind::signed_integer, element};
  return {"record" + std::to_string(sizeof(Key)), Kind::record, element};
}

/// Returns `use(shape, order)`.
template <Takes Shape, typename Order, typename Use>
hipError_t with_arguments(const Call& call, Use use) {
  const auto with_order = [&](auto shape) {
    if constexpr (std::is_same_v<Order, EitherWay>) {
      return call.increasing ? use(shape, Ascending{}) : use(shape, Descending{});
    } else if constexpr (std::is_same_v<Order, ByRank>) {
      return use(shape, ByRank{call.increasing, call.is_strict, call.strangers});
    } else {
      return use(shape, Order{});
    }
  };
  if constexpr (Shape == Takes::segments) {
    return with_order(call.segments.value_or(Segments{0, static_cast<int*>(nullptr), 0}));
  } else {
    return call.rows.count == 1 ? with_order(call.rows.length) : with_order(call.rows);
  }
}

/// Returns `use(indices)`.
template <typename Use>
hipError_t with_indices(const Call& call, Use use) {
  return call.wide_indices ? use(static_cast<std::int64_t*>(call.companions))
                           : use(static_cast<std::uint32_t*>(call.companions));
}

template <typename Key, Takes Shape, typename Order>
hipError_t call_sort(const Call& call) {
  return with_arguments<Shape, Order>(call, [&](auto shape, auto order) {
    return sort(static_cast<Key*>(call.keys), shape, order, call.stream);
  });
}

template <typename Key, typename Value, Takes Shape, typename Order>
hipError_t call_sort_pairs(const Call& call) {
  return with_arguments<Shape, Order>(call, [&](auto shape, auto order) {
    return sort_pairs(static_cast<Key*>(call.keys), static_cast<Value*>(call.companions), shape,
                      order, call.stream);
  });
}

template <typename Key, Takes Shape, typename Order>
hipError_t call_argsort(const Call& call) {
  return with_arguments<Shape, Order>(call, [&](auto shape, auto order) {
    return with_indices(call, [&](auto* indices) {
      return argsort(static_cast<Key*>(call.keys), indices, shape, order, call.stream);
    });
  });
}

template <typename Key, typename Order>
hipError_t call_top_k(const Call& call) {
  return with_arguments<Takes::rows, Order>(call, [&](auto shape, auto order) {
    return with_indices(call, [&](auto* indices) {
      return top_k(static_cast<const Key*>(call.keys), shape, call.k,
                   static_cast<Key*>(call.top_keys), indices, call.scratch, order, call.stream);
    });
  });
}

template <Takes Shape, typename Order, typename... Keys>
Family sorts() {
  return {Subject{Operation::sort, Shape, directions_of<Order>, key_type<Keys>(), Element{},
                  call_sort<Keys, Shape, Order>}...};
}

template <Takes Shape, typename Order, typename Value, typename... Keys>
Family pair_sorts() {
  return {Subject{Operation::sort_pairs, Shape, directions_of<Order>, key_type<Keys>(),
                  element_of<Value>(), call_sort_pairs<Keys, Value, Shape, Order>}...};
}

template <Takes Shape, typename Order, typename... Keys>
Family argsorts() {
  return {Subject{Operation::argsort, Shape, directions_of<Order>, key_type<Keys>(), Element{},
                  call_argsort<Keys, Shape, Order>}...};
}

template <typename Order, typename... Keys>
Family top_ks() {
  return {Subject{Operation::top_k, Takes::rows, directions_of<Order>, key_type<Keys>(), Element{},
                  call_top_k<Keys, Order>, top_k_scratch_bytes<Keys, Rows>}...};
}

}  // namespace hipladder::test
