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
  __device__ bool operator()(Key& a, Key& b) const {
    static_assert(!std::is_const_v<Key>, "a comparator may leave out const, as with std::sort");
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

/// Returns `use(shape)`.
template <Takes Shape, typename Use>
auto with_shape(const Call& call, Use use) {
  if constexpr (Shape == Takes::segments) {
    return use(call.segments.value_or(Segments{0, static_cast<int*>(nullptr), 0}));
  } else {
    if (call.pitch) return use(PitchedRows{call.rows.count, call.rows.length, *call.pitch});
    return call.rows.count == 1 ? use(call.rows.length) : use(call.rows);
  }
}

/// Returns `use(order)`.
template <typename Order, typename Use>
hipError_t with_order(const Call& call, Use use) {
  if constexpr (std::is_same_v<Order, EitherWay>) {
    return call.increasing ? use(Ascending{}) : use(Descending{});
  } else if constexpr (std::is_same_v<Order, ByRank>) {
    return use(ByRank{call.increasing, call.is_strict, call.strangers});
  } else {
    return use(Order{});
  }
}

/// Returns `use(shape, order)`, or `use(shape, scratch, order)`.
template <Takes Shape, typename Order, bool TakesScratch, typename Use>
hipError_t with_arguments(const Call& call, Use use) {
  return with_shape<Shape>(call, [&](auto shape) {
    return with_order<Order>(call, [&](auto order) {
      if constexpr (TakesScratch) {
        if (call.scratch_bytes)
          return use(shape, Scratch{call.scratch, *call.scratch_bytes}, order);
      }
      return use(shape, order);
    });
  });
}

/// Returns `use(indices)`.
template <typename Use>
hipError_t with_indices(const Call& call, Use use) {
  return call.wide_indices ? use(static_cast<std::int64_t*>(call.companions))
                           : use(static_cast<std::uint32_t*>(call.companions));
}

inline PitchedRows pitched_rows_of(const Call& call) {
  return {call.rows.count, call.rows.length, call.pitch.value_or(call.rows.length)};
}

inline detail::Division division_of(const Call& call) {
  const Division division = call.division.value_or(Division{});
  return {division.most_buckets, division.fill_percent};
}

/// Whether scratch brings kernels of its own, which a Division then reaches on short rows too.
template <typename Key, typename Value, Takes Shape, typename Order>
inline constexpr bool can_partition =
    Shape == Takes::rows && !std::is_same_v<Order, ByRank> && sizeof(Key) + sizeof(Value) <= 32;

/// Only the partition of `sort` or `sort_pairs`, which compiles far sooner than the whole call.
template <typename Key, typename Value, typename Order>
struct PartitionAdapter {
  static hipError_t run(const Call& call) {
    auto* values =
        std::is_same_v<Value, detail::NoValue> ? nullptr : static_cast<Value*>(call.companions);
    return with_order<Order>(call, [&](auto order) {
      return detail::partitioned_sort(static_cast<Key*>(call.keys), values, pitched_rows_of(call),
                                      call.scratch, order, call.stream, division_of(call));
    });
  }

  static std::size_t scratch_bytes(const Call& call) {
    return detail::partitioned_sort_bytes<Key, Value>(pitched_rows_of(call), division_of(call));
  }
};

/// `sort` if Value is NoValue, and else `sort_pairs`.
template <typename Key, typename Value, Takes Shape, typename Order>
struct SortAdapter {
  static constexpr bool is_bare = std::is_same_v<Value, detail::NoValue>;
  static constexpr bool partitions = can_partition<Key, Value, Shape, Order>;

  static hipError_t run(const Call& call) {
    if constexpr (partitions) {
      if (call.division) return PartitionAdapter<Key, Value, Order>::run(call);
    }
    Key* const keys = static_cast<Key*>(call.keys);
    return with_arguments<Shape, Order, true>(call, [&](auto... arguments) {
      if constexpr (is_bare) {
        return sort(keys, arguments..., call.stream);
      } else {
        return sort_pairs(keys, static_cast<Value*>(call.companions), arguments..., call.stream);
      }
    });
  }

  static std::size_t scratch_bytes(const Call& call) {
    if constexpr (partitions) {
      if (call.division) return PartitionAdapter<Key, Value, Order>::scratch_bytes(call);
    }
    return with_shape<Shape>(call, [](auto shape) {
      if constexpr (is_bare) {
        return sort_scratch_bytes<Key>(shape);
      } else {
        return sort_scratch_bytes<Key, Value>(shape);
      }
    });
  }

  static Subject subject() {
    return {is_bare ? Operation::sort : Operation::sort_pairs,
            Shape,
            directions_of<Order>,
            key_type<Key>(),
            is_bare ? Element{} : element_of<Value>(),
            run,
            scratch_bytes,
            partitions};
  }
};

template <typename Key, Takes Shape, typename Order>
struct ArgsortAdapter {
  static constexpr bool partitions = can_partition<Key, std::uint32_t, Shape, Order>;

  static hipError_t run(const Call& call) {
    Key* const keys = static_cast<Key*>(call.keys);
    return with_indices(call, [&](auto* indices) {
      if constexpr (partitions) {
        if (call.division) return partition(call, detail::Integers::at(indices));
      }
      return with_arguments<Shape, Order, true>(call, [&](auto... arguments) {
        return argsort(keys, indices, arguments..., call.stream);
      });
    });
  }

  static hipError_t partition(const Call& call, detail::Integers indices) {
    return with_order<Order>(call, [&](auto order) {
      return detail::partitioned_argsort(static_cast<Key*>(call.keys), indices,
                                         pitched_rows_of(call), call.scratch, order, call.stream,
                                         division_of(call));
    });
  }

  static std::size_t scratch_bytes(const Call& call) {
    if constexpr (partitions) {
      if (call.division)
        return detail::partitioned_argsort_bytes<Key>(pitched_rows_of(call), division_of(call));
    }
    return with_shape<Shape>(call, [](auto shape) { return argsort_scratch_bytes<Key>(shape); });
  }

  static Subject subject() {
    return {Operation::argsort, Shape, directions_of<Order>, key_type<Key>(),
            Element{},          run,   scratch_bytes,        partitions};
  }
};

template <typename Key, Takes Shape, typename Order>
struct TopKAdapter {
  static hipError_t run(const Call& call) {
    return with_arguments<Shape, Order, false>(call, [&](auto shape, auto order) {
      return with_indices(call, [&](auto* indices) {
        return top_k(static_cast<const Key*>(call.keys), shape, call.k,
                     static_cast<Key*>(call.top_keys), indices, call.scratch, order, call.stream);
      });
    });
  }

  static std::size_t scratch_bytes(const Call& call) {
    return with_shape<Shape>(call,
                             [&](auto shape) { return top_k_scratch_bytes<Key>(shape, call.k); });
  }

  static Subject subject() {
    return {Operation::top_k, Shape, directions_of<Order>, key_type<Key>(),
            Element{},        run,   scratch_bytes};
  }
};

template <Takes Shape, typename Order, typename... Keys>
Family sorts() {
  return {SortAdapter<Keys, detail::NoValue, Shape, Order>::subject()...};
}

template <Takes Shape, typename Order, typename Value, typename... Keys>
Family pair_sorts() {
  return {SortAdapter<Keys, Value, Shape, Order>::subject()...};
}

template <typename Order, typename Value, typename... Keys>
Family pair_partitions() {
  return {Subject{Operation::sort_pairs, Takes::rows, directions_of<Order>, key_type<Keys>(),
                  element_of<Value>(), PartitionAdapter<Keys, Value, Order>::run,
                  PartitionAdapter<Keys, Value, Order>::scratch_bytes, true}...};
}

template <Takes Shape, typename Order, typename... Keys>
Family argsorts() {
  return {ArgsortAdapter<Keys, Shape, Order>::subject()...};
}

template <Takes Shape, typename Order, typename... Keys>
Family top_ks() {
  return {TopKAdapter<Keys, Shape, Order>::subject()...};
}

}  // namespace hipladder::test
