// Watches the runtime's scheduler: which thread has its turn, and who is missing from a meeting.
#pragma once

#include "platforms/cpu/src/block.hpp"
#include "thread.hpp"

namespace hipladder::checker {

/// A block, with what the checker knows of its threads.
struct WatchedBlock {
  cpu::Block scheduler;
  std::array<Thread, cpu::max_block_threads> threads;

  /// Runs it until it ends, fails or waits for the other blocks; or until it is stuck, if it
  /// `may_give_way`.
  cpu::Block::Outcome run(bool may_give_way);
};

/// The wave's lanes that the block has.
cpu::Lanes lanes_of(unsigned wave);

/// Unlike `running`, it is there while the checker works for the thread too. Null on the host.
const Thread* current_thread();

struct Barrier {
  Address site = 0;     ///< Zero if there has been none.
  Time reached = 0;     ///< What the block has done since is later than this.
  bool orders = false;  ///< It has its fences.
};

/// The last that the running block has passed.
Barrier last_barrier();

/// The thread's last wave operation is undefined unless these lanes took part.
void check_sources(const Thread& thread, cpu::Lanes sources);

/// Drops the running block and those after it, as a GPU does after a fault.
[[noreturn]] void stop_kernel(hipError_t error);

}  // namespace hipladder::checker
