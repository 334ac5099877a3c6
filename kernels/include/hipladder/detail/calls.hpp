// From a caller's arguments to a run of its plan.
#pragma once

#include <hipladder/detail/segment_top_k.hpp>

#include <cstddef>
#include <type_traits>

namespace hipladder::detail {

struct NoScratch {};

/// Whether a call with scratch can do better with it.
template <typename Key, typename Value, typename Lists, typename Storage, typename Order>
inline constexpr bool uses_scratch =
    OrderTraits<Key, Order>::has_codes&& std::is_same_v<Lists, PitchedRows>&&
        std::is_same_v<Storage, Scratch> &&
    sizeof(Key) + sizeof(Value) <= largest_partitioned_item;

template <typename Storage, typename Key, typename Value, typename Lists, typename Order>
auto sort_plan(Key* keys, Value* values, Lists lists, const Order& order) {
  return [=, &order](auto& run) {
    if constexpr (uses_scratch<Key, Value, Lists, Storage, Order>) {
      plan_sort_in_scratch(run, keys, values, lists, order);
    } else {
      plan_sort(run, keys, values, lists, order);
    }
  };
}

template <typename Storage, typename Key, typename Lists, typename Order>
auto argsort_plan(Key* keys, Integers indices, Lists lists, const Order& order) {
  return [=, &order](auto& run) {
    if constexpr (uses_scratch<Key, std::uint32_t, Lists, Storage, Order>) {
      plan_argsort_in_scratch(run, keys, indices, lists, order);
    } else {
      plan_argsort(run, keys, indices, lists, order);
    }
  };
}

template <typename Plan>
hipError_t run_plan(Plan plan, NoScratch /*none*/, hipStream_t stream) {
  return RealRun(plan, nullptr, stream).status;
}

template <typename Plan>
hipError_t run_plan(Plan plan, Scratch scratch, hipStream_t stream) {
  if (!is_enough(scratch, DryRun(plan, true).scratch.bytes())) return hipErrorInvalidValue;
  return RealRun(plan, scratch.pointer, stream).status;
}

template <typename Key, typename Value, typename Shape, typename Storage, typename Order>
hipError_t checked_sort(Key* keys, Value* values, Shape shape, Storage scratch, Order order,
                        hipStream_t stream) {
  if constexpr (can_go_to_device<Key, Value, Order>()) {
    const auto lists = lists_of(shape);
    if (!has_keys(shape, keys)) return hipSuccess;
    if (is_usable(lists) && is_usable(keys, values))
      return run_plan(sort_plan<Storage>(keys, values, lists, order), scratch, stream);
  }
  return hipErrorInvalidValue;
}

template <typename Key, typename Index, typename Shape, typename Storage, typename Order>
hipError_t checked_argsort(Key* keys, Index* indices, Shape shape, Storage scratch, Order order,
                           hipStream_t stream) {
  if constexpr (can_go_to_device<Key, Index, Order>()) {
    const auto lists = lists_of(shape);
    if (!has_keys(shape, keys)) return hipSuccess;
    if (is_usable(lists) && is_usable(keys, indices) && can_index<Index>(longest_of(lists))) {
      return run_plan(argsort_plan<Storage>(keys, Integers::at(indices), lists, order), scratch,
                      stream);
    }
  }
  return hipErrorInvalidValue;
}

// A call that has nothing to do, or that would be refused, takes no scratch and no launch.

template <typename T>
inline constexpr std::remove_const_t<T>* nowhere = nullptr;

template <typename Key, typename Value, typename Shape, typename Storage, typename Order>
DryRun dry_sort(Shape shape, Storage /*scratch*/, Order order) {
  const auto plan = sort_plan<Storage>(nowhere<Key>, nowhere<Value>, lists_of(shape), order);
  return {plan, has_keys(shape) && fits(lists_of(shape))};
}

template <typename Key, typename Shape, typename Storage, typename Order>
DryRun dry_argsort(Shape shape, Storage /*scratch*/, Order order) {
  const auto plan = argsort_plan<Storage>(nowhere<Key>, {}, lists_of(shape), order);
  return {plan, has_keys(shape) && fits(lists_of(shape))};
}

template <typename Key, typename Shape, typename Order>
DryRun dry_top_k(Shape shape, std::size_t k, Order order) {
  const auto lists = lists_of(shape);
  const auto plan = [&](auto& run) {
    plan_top_k(run, nowhere<Key>, lists, k, nowhere<Key>, {}, order);
  };
  return {plan, lists.count > 0 && k > 0 && has_top(lists, k)};
}

}  // namespace hipladder::detail
