// Decides which lanes of a wave go on next.
#pragma once

#include <array>
#include <hip/cpu/abi.hpp>

namespace hipladder::cpu {

inline unsigned first_lane(Lanes lanes) { return __builtin_ctzll(lanes); }

inline bool is_barrier(Wait wait) { return wait >= Wait::block; }

/// A GPU runs each side of a branch with the lanes that take it, and joins them afterwards. Here
/// each lane runs alone until it waits. Those at the earliest place go on first, and so catch up
/// with the others.
class Wave {
 public:
  struct Group {
    unsigned place;
    Lanes lanes;
  };

  void start(Lanes lanes) {
    groups_[0] = {0, lanes};
    count_ = 1;
  }

  /// Those that have not returned, from the earliest place on.
  [[nodiscard]] const Group* begin() const { return groups_.data(); }
  [[nodiscard]] const Group* end() const { return groups_.data() + count_; }
  [[nodiscard]] bool has_returned() const { return count_ == 0; }

  /// The lanes that go on next, and the place of one of them. `masks` starts at lane 0.
  [[nodiscard]] Group next(const Place* places, const Lanes* masks) const {
    return places[begin()->place].waits_for_mask != 0 ? next_by_masks(places, masks)
                                                      : level_with(begin(), places);
  }

  /// Moves `lanes` out, into `taken`, and returns the end of that.
  Group* take(Lanes lanes, Group* taken);
  void add(Group group);

  bool has_passed_barrier = false;

 private:
  Group level_with(const Group* first, const Place* places) const {
    Group all = *first;
    for (++first; first != end() && places[first->place].order == places[all.place].order; ++first)
      all.lanes |= first->lanes;
    return all;
  }

  Group next_by_masks(const Place* places, const Lanes* masks) const;

  unsigned count_ = 0;
  std::array<Group, 64> groups_;
};

}  // namespace hipladder::cpu
