// The two kinds of meeting, of a block and of a wave, as the scheduler or the checker holds them.
#pragma once

#include <cstdint>

#include "language.hpp"

namespace hipladder::cpu {

#ifdef HIPLADDER_CHECK

/// Where a meeting is in the source. A code address would not do: compilers copy and merge calls.
struct Site {
  static Site here(int number = 0, const char* file = __builtin_FILE(),
                   int line = __builtin_LINE()) {
    return {file, line, number};
  }

  const char* file;
  int line;
  int number;  ///< Among the barriers of its line, where hipcheck has counted them.
};

int vote_in_block(bool vote, Site site);
std::uint64_t vote_in_wave(bool vote, Site site);
std::uint64_t exchange_in_wave(std::uint64_t offer, unsigned source, Site site);
void wait_for_wave(Site site);

#else

struct Site {
  static Site here() { return {}; }
};

/// Where a fiber stopped.
using Context = void*;

/// A thread whose turn has come is handed the previous thread's context, and must save it here.
/// Leaving that to the kernel lets the scheduler jump straight from one thread into the next: a
/// return after the switch would be mispredicted, which costs as much as the switch itself.
extern __thread Context* previous_context;
inline void resume(Context previous) { *previous_context = previous; }

/// Waits for every thread of the block that has not returned.
[[nodiscard]] Context meet_block(Block& block, bool vote);
/// How many voted true at the last barrier.
[[gnu::pure]] int block_votes(const Block& block);

/// Waits for every lane of the wave that has not returned.
[[nodiscard]] Context meet_wave(Block& block, std::uint64_t offer);
/// What each of 64 lanes offered at the wave's last meeting: zero for one that was not there.
[[gnu::pure]] const std::uint64_t* wave_offers(const Block& block);

inline int vote_in_block(bool vote, Site) {
  resume(meet_block(*current_block, vote));
  return block_votes(*current_block);
}

inline std::uint64_t vote_in_wave(bool vote, Site) {
  resume(meet_wave(*current_block, vote));
  const std::uint64_t* const offers = wave_offers(*current_block);
  std::uint64_t votes = 0;
  for (int lane = 0; lane < warpSize; ++lane) votes |= offers[lane] << lane;
  return votes;
}

inline std::uint64_t exchange_in_wave(std::uint64_t offer, unsigned source, Site) {
  resume(meet_wave(*current_block, offer));
  return wave_offers(*current_block)[source];
}

inline void wait_for_wave(Site) { resume(meet_wave(*current_block, 0)); }

#endif

}  // namespace hipladder::cpu
