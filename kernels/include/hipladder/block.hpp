// A sort across one block, for use inside a kernel of your own:
//
//   using Sort = hipladder::BlockSort<float, 128, 4>;
//   __shared__ Sort::Storage storage;
//   float keys[4] = ...;
//   Sort::sort(storage, keys);
#pragma once

#include <hipladder/detail/order_traits.hpp>
#include <hipladder/detail/tile.hpp>
#include <hipladder/detail/user_items.hpp>

namespace hipladder {

/// For a block of Threads threads, a power of two from 32 to 1024, all of which must call. Thread t
/// holds positions t * PerThread onward. Only the first `count` positions take part.
template <typename Key, unsigned Threads, unsigned PerThread, typename Value = detail::NoValue>
class BlockSort {
  static_assert(Threads == network::padded_length(Threads), "hipladder: Threads is a power of two");
  static constexpr unsigned capacity = Threads * PerThread;
  static constexpr unsigned slot_bits = network::stage_count(PerThread < 2 ? 2 : PerThread);

  template <typename Item>
  using Tiling =
      detail::TilingOf<Item, sizeof(Key), network::stage_count(Threads) + slot_bits, slot_bits>;

  // Under any order, an item is no larger than this one, and no more aligned.
  using WidestItem = detail::UserItem<detail::OrderTraits<Key, Ascending>, Value>;

 public:
  /// Put it in shared memory. It is free for other uses once a barrier has followed the sort.
  struct Storage {
    WidestItem items[Tiling<WidestItem>::shared_bytes / sizeof(WidestItem)];
  };

  template <typename Order = Ascending>
  static __device__ __forceinline__ void sort(Storage& storage, Key (&keys)[PerThread],
                                              Order order = {}, unsigned count = capacity) {
    static_assert(std::is_same_v<Value, detail::NoValue>,
                  "hipladder: with a Value, call sort_pairs");
    Value no_values[PerThread];
    sort_pairs(storage, keys, no_values, order, count);
  }

  template <typename Order = Ascending>
  static __device__ __forceinline__ void sort_pairs(Storage& storage, Key (&keys)[PerThread],
                                                    Value (&values)[PerThread], Order order = {},
                                                    unsigned count = capacity) {
    using Traits = detail::OrderTraits<Key, Order>;
    using Item = detail::UserItem<Traits, Value>;
    static_assert(Tiling<Item>::shared_bytes <= sizeof(Storage));

    const auto rule = Traits::rule(order);
    Item* const shared = reinterpret_cast<Item*>(storage.items);
    const unsigned thread = detail::thread_in_block();
    const unsigned first = thread * PerThread;

    HIPLADDER_UNROLL
    for (unsigned i = 0; i < PerThread; ++i) {
      if (first + i >= count) continue;
      shared[Tiling<Item>::padded(first + i)] =
          rule.enter(detail::to_item<Item>(keys[i], values[i]));
    }
    __syncthreads();
    detail::sort_in_shared<Tiling<Item>>(shared, count < capacity ? count : capacity, rule, thread);
    __syncthreads();
    HIPLADDER_UNROLL
    for (unsigned i = 0; i < PerThread; ++i) {
      if (first + i >= count) continue;
      detail::from_item(rule.leave(shared[Tiling<Item>::padded(first + i)]), keys[i], values[i]);
    }
  }
};

}  // namespace hipladder
