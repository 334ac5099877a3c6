#include "waits.hpp"

#include <algorithm>
#include <condition_variable>
#include <filesystem>

#include "platforms/cpu/src/machine.hpp"
#include "queues.hpp"

namespace hipladder::cpu::hsa {
namespace {

// In nanoseconds.
constexpr std::uint64_t for_ever = INT64_MAX;
constexpr std::uint64_t between_looks = 50'000'000;    ///< A thread that ends wakes nobody.
constexpr std::uint64_t long_timeout = 1'000'000'000;  ///< Nobody means so long a wait to run out.
constexpr std::uint64_t longest_pause = 200'000'000;   ///< Between the polls of one loop.

struct Waits {
  std::condition_variable changed;
  std::uint64_t changes = 0;
  // Since the last change:
  unsigned waiting_for_ever = 0;
  std::uint64_t polling_since = 0;
  std::uint64_t last_poll = 0;
};

Waits& waits() { return lasting<Waits>(); }

/// Whether the program has no more threads than these, so that no other could end a wait.
bool are_all_threads(unsigned count) {
  std::error_code unknown;
  const auto threads =
      std::distance(std::filesystem::directory_iterator("/proc/self/task", unknown), {});
  return threads == count + helper_count();
}

Mistake endless_wait(const Signal* awaited) {
  for (const auto& [visible, queue] : queues()) {
    if (std::optional<Mistake> stall = queue->find_stall()) {
      stall->steps.push_back({"wait", this_site()});
      return *stall;
    }
  }
  Mistake mistake{
      Kind::sync,
      "a wait that nothing can end",
      "Each packet or copy that names a signal takes 1 from it when it completes. Check "
      "the signal's first value, the condition, and that some command names it.",
      {}};
  if (awaited != nullptr)
    mistake.message += ": the signal stays at " + std::to_string(awaited->value);
  if (const Command* const blocked = find_blocked_command()) {
    mistake.steps.push_back({"command that waits for a dependency", blocked->site});
    mistake.advice =
        "A barrier packet or a copy waits until its dependencies are exactly 0, and holds up the "
        "packets behind it. Set each to 1 before the command that completes it, and submit that "
        "command too.";
  }
  mistake.steps.push_back({"wait", this_site()});
  return mistake;
}

[[noreturn]] void hang(const Signal* awaited) {
  tell(endless_wait(awaited));
  stop_program("an endless wait");
}

/// A loop of loads, or of waits that run out, can be endless too.
void note_poll(std::uint64_t start, const Signal* awaited) {
  Waits& all = waits();
  const bool is_first = all.last_poll == 0 || start > all.last_poll + longest_pause;
  all.last_poll = timestamp();
  if (is_first) all.polling_since = all.last_poll;
  const std::uint64_t patience = std::chrono::nanoseconds(spin_timeout()).count();
  if (patience == 0 || all.last_poll - all.polling_since < patience) return;
  if (are_all_threads(1 + all.waiting_for_ever)) hang(awaited);
  all.last_poll = 0;
}

}  // namespace

void note_change() {
  Waits& all = waits();
  ++all.changes;
  all.last_poll = all.waiting_for_ever = 0;
  all.changed.notify_all();
}

bool wait_until(Lock& lock, std::uint64_t timeout, const Signal* awaited,
                const std::function<bool()>& is_over) {
  Waits& all = waits();
  const std::uint64_t start = timestamp();
  std::uint64_t counted_at = UINT64_MAX;
  for (run_commands(lock); !is_over(); run_commands(lock)) {
    const std::uint64_t waited = timestamp() - start;
    if (waited >= timeout) {
      if (checker::enabled && timeout >= long_timeout && are_all_threads(1 + all.waiting_for_ever))
        note(endless_wait(awaited));
      note_poll(start, awaited);
      return false;
    }
    if (timeout >= for_ever) {
      if (std::exchange(counted_at, all.changes) != all.changes) ++all.waiting_for_ever;
      if (are_all_threads(all.waiting_for_ever)) hang(awaited);
    }
    all.changed.wait_for(lock, std::chrono::nanoseconds(std::min(timeout - waited, between_looks)));
  }
  return true;
}

}  // namespace hipladder::cpu::hsa
