// A kernel's thread, and the boundary between its code and the checker's.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "access.hpp"
#include "platforms/cpu/src/position.hpp"

// The C library's own, since the linker sends the usual names to host_hooks.cpp.
extern "C" void* __real_memset(void* to, int byte, std::size_t bytes);
extern "C" void* __real_memmove(void* to, const void* from, std::size_t bytes);

namespace hipladder::checker {

/// An atomic or volatile access: its address, and the order of the place before it.
struct Signal {
  Address address = 0;
  cpu::Size order = 0;

  bool operator==(const Signal& other) const {
    return address == other.address && order == other.order;
  }
};

struct Thread;

/// Few threads have any, so it is not cleared with the rest.
struct Signals {
  Range signalled;  ///< By its last atomic or volatile access.
  Address signalled_at = 0;
  std::uint64_t old_value = 0;
  Signal poll;   ///< That access, if it read and changed nothing.
  Signal taken;  ///< The last swap that changed memory, as of a lock.
  bool swaps = false;
  const Thread* released_by = nullptr;
  Address releasing_write = 0;
};

struct Progress {
  Access stamp;  ///< Its rank and the time, ready for the next access.
  unsigned rank = 0;
  unsigned wave = 0;
  uint3 index{};

  bool fenced = false;       ///< It has released since its last barrier.
  bool site_orders = false;  ///< `site` stands between a release and an acquire.
  bool has_returned = false;
  bool has_left_a_buffer = false;
  bool has_had_bad_index = false;
  bool was_freed = false;  ///< From waiting for lanes of its wave that spin.

  const cpu::Place* place = nullptr;  ///< Where it waits, or last did.
  Address site = 0;                   ///< Its last barrier or wave operation.
  std::optional<cpu::Lanes> mask;     ///< The user's, for that operation.
  std::optional<cpu::Lanes> next_mask;
};

struct Thread : Progress, Signals {};

/// Null while the host's code runs, and while the checker's own does.
extern __thread Thread* running;

/// Keeps the checker from checking itself: it calls memcpy, and the linker may have given it the
/// program's instrumented copy of a template.
class Pause {
 public:
  Pause() : thread_(std::exchange(running, nullptr)) {}
  Pause(const Pause&) = delete;
  ~Pause() { running = thread_; }

  Thread& thread() const { return *thread_; }

 private:
  Thread* thread_;
};

/// One host thread at a time uses the checker, and a launch holds this throughout.
class Lock {
 public:
  Lock();
  Lock(const Lock&) = delete;
  ~Lock();

  /// By the calling thread.
  static bool is_held();

 private:
  Pause pause_;
};

}  // namespace hipladder::checker
