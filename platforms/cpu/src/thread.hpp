#pragma once

#include <array>
#include <cstdint>
#include <hip/cpu/synchronization.hpp>

namespace hipladder::cpu {

struct Wave;

/// A kernel's thread, once it has to take turns with others.
struct Thread {
  Context context;  ///< Where its fiber stopped; null before it starts.
  Thread* next;
  Wave* wave;
  uint3 index;
  unsigned lane;
};

/// First in, first out, linked through the threads, so that a barrier releases them in one step.
class ThreadQueue {
 public:
  ThreadQueue() = default;
  ThreadQueue(const ThreadQueue&) = delete;
  ThreadQueue& operator=(const ThreadQueue&) = delete;

  bool empty() const { return end_ == &first_; }
  void clear() { end_ = &first_; }

  void push(Thread& thread) {
    *end_ = &thread;
    end_ = &thread.next;
  }

  Thread& pop() {
    Thread& thread = *first_;
    if (end_ == &thread.next) {
      clear();
    } else {
      first_ = thread.next;
      // A block's stacks do not all fit the first-level cache or TLB, so fetch a turn ahead.
      if (const auto* stack = static_cast<const char*>(first_->context)) {
        __builtin_prefetch(stack);
        __builtin_prefetch(stack + 64);
      }
    }
    return thread;
  }

  /// Moves all of `other`, which must not be empty, to the back.
  void take_all(ThreadQueue& other) {
    *end_ = other.first_;
    end_ = other.end_;
    other.clear();
  }

 private:
  Thread* first_ = nullptr;
  Thread** end_ = &first_;
};

/// Gathers a group of threads, again and again: a block at its barriers, or a wave.
class Meeting {
 public:
  void reset(unsigned members) {
    members_ = missing_ = members;
    waiting_.clear();
  }

  unsigned members() const { return members_; }

  void arrive(Thread& thread) {
    waiting_.push(thread);
    --missing_;
  }

  void remove_member() {
    --members_;
    --missing_;
  }

  /// If all have arrived, makes them ready, in the order of their arrival, and returns true.
  bool release_into(ThreadQueue& ready) {
    if (missing_ > 0 || members_ == 0) return false;
    ready.take_all(waiting_);
    missing_ = members_;
    return true;
  }

 private:
  ThreadQueue waiting_;
  unsigned members_ = 0;
  unsigned missing_ = 0;
};

struct Wave {
  Meeting meeting;
  /// Two sets, used in turn, since a lane may make its next offer before another has read the last.
  unsigned filling = 0;
  std::array<std::uint64_t, 64> offers[2] = {};
};

}  // namespace hipladder::cpu
