#include "wave.hpp"

#include <utility>

namespace hipladder::cpu {

Wave::Group* Wave::take(Lanes lanes, Group* taken) {
  const unsigned count = std::exchange(count_, 0);
  for (unsigned i = 0; i < count; ++i) {
    const auto [place, there] = groups_[i];
    if ((there & lanes) != 0) *taken++ = {place, there & lanes};
    if ((there & ~lanes) != 0) groups_[count_++] = {place, there & ~lanes};
  }
  return taken;
}

void Wave::add(Group group) {
  if (group.place == 0) return;
  unsigned at = 0;
  while (at < count_ && groups_[at].place < group.place) ++at;
  if (at < count_ && groups_[at].place == group.place) {
    groups_[at].lanes |= group.lanes;
    return;
  }
  for (unsigned i = count_++; i > at; --i) groups_[i] = groups_[i - 1];
  groups_[at] = group;
}

/// Lanes further on run until they come to the same mask, or return.
Wave::Group Wave::next_by_masks(const Place* places, const Lanes* masks) const {
  for (const Group& group : *this) {
    const Place& place = places[group.place];
    if (is_barrier(place.wait)) continue;
    if (place.waits_for_mask == 0) return level_with(&group, places);

    Lanes live = 0;
    Lanes alike = 0;
    for (const Group& other : *this) {
      live |= other.lanes;
      if (places[other.place].waits_for_mask != 0 && places[other.place].wait == place.wait)
        alike |= other.lanes;
    }
    Lanes ready = 0;
    for (Lanes left = group.lanes; left != 0;) {
      const Lanes mask = masks[first_lane(left)];
      Lanes partners = 0;
      for (Lanes rest = alike; rest != 0; rest &= rest - 1)
        partners |= masks[first_lane(rest)] == mask ? rest & -rest : 0;
      if ((mask & live & ~partners) == 0) ready |= partners;
      left &= ~partners;
    }
    if (ready != 0) return {group.place, ready};
  }
  return level_with(begin(), places);
}

}  // namespace hipladder::cpu
