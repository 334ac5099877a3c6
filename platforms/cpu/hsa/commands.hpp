// Packets and asynchronous copies. Each runs as soon as its signals let it, in the call that has
// made that so. The checker works out in what other orders they might have run.
#pragma once

#include <functional>

#include "mistakes.hpp"
#include "signals.hpp"

namespace hipladder::cpu::hsa {

/// It guards the signals, the queues and the commands, but is not held while one runs.
std::mutex& mutex();
using Lock = std::unique_lock<std::mutex>;

/// Stops the queue. The mistake behind it has been told.
struct Fault {
  int status;
};

struct Command {
  Site site = this_site();
  Timeline timeline;
  std::vector<std::shared_ptr<Signal>> dependencies{};  ///< Those not yet seen at zero.
  bool needs_only_one = false;
  std::function<void()> work{};  ///< May throw a Fault.
  std::shared_ptr<Signal> completion{};
  bool is_timed = false;

  /// `heir` learns of the commands that this one has waited for.
  bool is_ready(const Timeline& heir);
};

/// The same work, which to the checker is the timeline's next operation.
std::function<void()> as_operation(const Timeline& timeline, const char* what,
                                   const std::function<void()>& work);
Timeline new_timeline();
void order_after(const Timeline& later, const Timeline& earlier);

/// For work that has ended when its call returns.
void do_on_host(const char* what, const std::function<void()>& work);

void add_copy(Command copy);
/// One that is still waiting for a signal, or null.
const Command* find_blocked_command();

/// Runs all that is ready, unless another thread is doing so.
void run_commands(Lock& lock);

}  // namespace hipladder::cpu::hsa
