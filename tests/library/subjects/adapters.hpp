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
auto with_order(const Call& call, Use use) {
  if constexpr (std::is_same_v<Order, EitherWay>) {
    return call.increasing ? use(Ascending{}) : use(Descending{});
  } else if constexpr (std::is_same_v<Order, ByRank>) {
    return use(ByRank{call.increasing, call.is_strict, call.strangers});
  } else {
    return use(Order{});
  }
}

/// Returns `use(shape, order)`, or `use(shape, scratch, order)`.
template <Takes Shape, typename Order, typename Use>
hipError_t with_arguments(const Call& call, Use use) {
  return with_shape<Shape>(call, [&](auto shape) {
    return with_order<Order>(call, [&](auto order) {
      if (call.scratch_bytes) return use(shape, Scratch{call.scratch, *call.scratch_bytes}, order);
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

inline detail::PartitionOptions options_of(const Call& call) {
  const Division division = call.division.value_or(Division{});
  return {call.rows.length, division.most_buckets, division.fill_percent, 32, /*seed=*/7};
}

/// An adapter's `plan_of(call)` is the plan that the call's Division asks for.
template <typename Adapter>
hipError_t run_plan(const Call& call) {
  return detail::RealRun(Adapter::plan_of(call), call.scratch, call.stream).status;
}

template <typename Adapter>
std::size_t bytes_of_plan(const Call& call) {
  return detail::DryRun(Adapter::plan_of(call), true).scratch.bytes();
}

/// Whether scratch brings kernels of its own, which a Division then reaches on short rows too.
template <typename Key, typename Value, Takes Shape, typename Order>
inline constexpr bool can_partition =
    Shape == Takes::rows && !std::is_same_v<Order, ByRank> && sizeof(Key) + sizeof(Value) <= 32;

/// Only the partition of `sort` or `sort_pairs`, which compiles far sooner than the whole call.
template <typename Key, typename Value, typename Order>
struct PartitionAdapter {
  static auto plan_of(const Call& call) {
    return [&call](auto& run) {
      auto* values =
          std::is_same_v<Value, detail::NoValue> ? nullptr : static_cast<Value*>(call.companions);
      with_order<Order>(call, [&](auto order) {
        detail::sort_by_partition(run, static_cast<Key*>(call.keys), values, pitched_rows_of(call),
                                  order, options_of(call));
      });
    };
  }
};

/// `sort` if Value is NoValue, and else `sort_pairs`.
template <typename Key, typename Value, Takes Shape, typename Order>
struct SortAdapter {
  static constexpr bool is_bare = std::is_same_v<Value, detail::NoValue>;
  static constexpr bool partitions = can_partition<Key, Value, Shape, Order>;

  static hipError_t run(const Call& call) {
    if constexpr (partitions) {
      if (call.division) return run_plan<PartitionAdapter<Key, Value, Order>>(call);
    }
    Key* const keys = static_cast<Key*>(call.keys);
    return with_arguments<Shape, Order>(call, [&](auto... arguments) {
      if constexpr (is_bare) {
        return sort(keys, arguments..., call.stream);
      } else {
        return sort_pairs(keys, static_cast<Value*>(call.companions), arguments..., call.stream);
      }
    });
  }

  static std::size_t scratch_bytes(const Call& call) {
    if constexpr (partitions) {
      if (call.division) return bytes_of_plan<PartitionAdapter<Key, Value, Order>>(call);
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
    if constexpr (partitions) {
      if (call.division) return run_plan<ArgsortAdapter>(call);
    }
    return with_indices(call, [&](auto* indices) {
      return with_arguments<Shape, Order>(call, [&](auto... arguments) {
        return argsort(static_cast<Key*>(call.keys), indices, arguments..., call.stream);
      });
    });
  }

  static auto plan_of(const Call& call) {
    return [&call](auto& run) {
      using namespace detail;
      const auto rule = with_order<Order>(
          call, [](auto order) { return OrderTraits<Key, decltype(order)>::stable_rule(order); });
      const IndexedColumns<BitsOf<Key>> memory{static_cast<BitsOf<Key>*>(call.keys),
                                               {call.companions, call.wide_indices}};
      partition(run, sides_of(run, memory, pitched_rows_of(call), true), rule, options_of(call));
    };
  }

  static std::size_t scratch_bytes(const Call& call) {
    if constexpr (partitions) {
      if (call.division) return bytes_of_plan<ArgsortAdapter>(call);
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
    return with_shape<Shape>(call, [&](auto shape) {
      return with_order<Order>(call, [&](auto order) {
        return with_indices(call, [&](auto* indices) {
          const auto with = [&](auto scratch) {
            return top_k(static_cast<const Key*>(call.keys), shape, call.k,
                         static_cast<Key*>(call.top_keys), indices, scratch, order, call.stream);
          };
          return call.scratch_bytes ? with(Scratch{call.scratch, *call.scratch_bytes})
                                    : with(call.scratch);
        });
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
                  element_of<Value>(), run_plan<PartitionAdapter<Keys, Value, Order>>,
                  bytes_of_plan<PartitionAdapter<Keys, Value, Order>>, true}...};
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
