// Between memory and a tile's registers.
#pragma once

#include <hipladder/detail/memory.hpp>
#include <hipladder/detail/tile.hpp>

#include <type_traits>

namespace hipladder::detail {

/// Calls `access(count, place, slot)` for the thread's items that are present: a chunk at a time
/// where that is aligned and whole, else one by one.
template <typename In, typename Tiling, typename Rule, typename Span, typename Memory,
          typename Access>
__device__ __forceinline__ HIPLADDER_INLINE_CALLS void for_each_access(
    const Tile<Tiling, Rule, Span>& tile, const Memory& memory, Access access) {
  constexpr std::integral_constant<unsigned, Tiling::chunk> chunk;
  const bool aligned =
      tile.span.keeps_alignment() && memory.template aligned<Tiling::chunk>(tile.span.start);

  if (aligned && tile.span.is_whole()) {
    HIPLADDER_TILE_LOOP
    for (unsigned slot = 0; slot < Tiling::slots; slot += Tiling::chunk) {
      access(chunk, tile.template locate<In, true>(slot), slot);
    }
    return;
  }
  HIPLADDER_TILE_LOOP
  for (unsigned slot = 0; slot < Tiling::slots; slot += Tiling::chunk) {
    const Place place = tile.template locate<In>(slot);
    if (aligned && place.room >= static_cast<int>(Tiling::chunk)) {
      access(chunk, place, slot);
      continue;
    }
    HIPLADDER_TILE_LOOP
    for (unsigned i = 0; i < Tiling::chunk; ++i) {
      if (static_cast<int>(i) >= place.room) continue;
      access(std::integral_constant<unsigned, 1>{},
             Place{place.offset + i, place.row, place.column + i, 1}, slot + i);
    }
  }
}

template <typename Rule, typename Stored, typename Item, unsigned Slots>
__device__ __forceinline__ void enter_all(const Rule& rule, const Stored (&stored)[Slots],
                                          Item (&items)[Slots]) {
  if constexpr (std::is_same_v<Item, Stored>) {
    HIPLADDER_TILE_LOOP
    for (unsigned slot = 0; slot < Slots; ++slot) items[slot] = stored[slot];
  }
  if (recodes(rule)) {
    HIPLADDER_TILE_LOOP
    for (unsigned slot = 0; slot < Slots; ++slot) items[slot] = rule.enter(stored[slot]);
  }
}

/// All loads are issued before any is used, so that they are in flight together.
template <typename In, bool First, typename Tiling, typename Rule, typename Span, typename Memory>
__device__ __forceinline__ void load_tile(Tile<Tiling, Rule, Span>& tile, const Memory& memory) {
  using Item = typename Tiling::Item;
  using Stored = typename Memory::Item;
  constexpr bool keeps_type = std::is_same_v<Item, Stored>;

  Stored stored[Tiling::slots];
  Stored absent{};
  if constexpr (keeps_type) absent = tile.rule.leave(absent_item<Rule, Item>());
  HIPLADDER_TILE_LOOP
  for (Stored& item : stored) item = absent;
  for_each_access<In>(tile, memory, [&](auto count, Place place, unsigned slot) {
    memory.template load<decltype(count)::value, First>(place, stored + slot);
  });

  enter_all(tile.rule, stored, tile.slots);

  // No stored item enters as the padding of a wider type.
  if constexpr (!keeps_type) {
    if (tile.span.is_whole()) return;
    HIPLADDER_TILE_LOOP
    for (unsigned slot = 0; slot < Tiling::slots; ++slot) {
      const unsigned i = slot % Tiling::chunk;
      const bool is_absent = tile.template locate<In>(slot - i).room <= static_cast<int>(i);
      if (is_absent) tile.slots[slot] = absent_item<Rule, Item>();
    }
  }
}

template <typename In, typename Tiling, typename Rule, typename Span, typename Memory>
__device__ __forceinline__ void store_tile(const Tile<Tiling, Rule, Span>& tile,
                                           const Memory& memory) {
  using Stored = typename Memory::Item;
  Stored stored[Tiling::slots];
  if constexpr (std::is_same_v<typename Tiling::Item, Stored>) {
    HIPLADDER_TILE_LOOP
    for (unsigned slot = 0; slot < Tiling::slots; ++slot) stored[slot] = tile.slots[slot];
  }
  if (recodes(tile.rule)) {
    HIPLADDER_TILE_LOOP
    for (unsigned slot = 0; slot < Tiling::slots; ++slot)
      stored[slot] = tile.rule.leave(tile.slots[slot]);
  }
  for_each_access<In>(tile, memory, [&](auto count, Place place, unsigned slot) {
    memory.template store<decltype(count)::value>(place, stored + slot);
  });
}

}  // namespace hipladder::detail
