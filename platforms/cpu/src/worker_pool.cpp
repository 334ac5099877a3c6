#include "worker_pool.hpp"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>

// Each shared library that links the runtime has a copy of its code, but the loader gives them all
// one instance of a unique symbol. Only GCC would make one by itself. Change the number along with
// the layout of WorkerPool.
asm(R"(.pushsection .bss
       .globl hipladder_worker_pool_2
       .type hipladder_worker_pool_2, %gnu_unique_object
       .size hipladder_worker_pool_2, 8
       .balign 8
       hipladder_worker_pool_2: .zero 8
       .popsection)");
extern "C" std::atomic<hipladder::cpu::WorkerPool*> hipladder_worker_pool_2;

namespace hipladder::cpu {
namespace {

/// About what it costs to put a thread to sleep and wake it again.
constexpr std::chrono::microseconds spin_time{50};

/// For a thread's variables, and its recursion.
constexpr std::size_t helper_stack_bytes = std::size_t{8} << 20;

}  // namespace

template <typename Condition>
void WorkerPool::Signal::wait_until(Condition holds) {
  const auto deadline = std::chrono::steady_clock::now() + spin_time;
  while (std::chrono::steady_clock::now() < deadline) {
    if (holds()) return;
  }
  std::unique_lock lock(mutex_);
  ++sleepers_;
  woken_.wait(lock, holds);
  --sleepers_;
}

void WorkerPool::Signal::wake(unsigned threads) {
  if (sleepers_ == 0) return;
  std::unique_lock lock(mutex_);  // A thread that has counted itself is asleep once we hold this.
  const bool everyone = threads >= sleepers_;
  lock.unlock();
  if (everyone) return woken_.notify_all();
  for (unsigned i = 0; i < threads; ++i) woken_.notify_one();
}

WorkerPool& WorkerPool::shared() {
  WorkerPool* pool = hipladder_worker_pool_2;
  if (pool == nullptr) hipladder_worker_pool_2.compare_exchange_strong(pool, new WorkerPool);
  return *hipladder_worker_pool_2;
}

void WorkerPool::run(unsigned workers, const Job& job) {
  job_ = &job;
  finished_seats_ = 0;
  if (workers > 1) {
    grow_to(workers);
    open_seats_ = workers - 1;
    seat_opened_.wake(workers - 1);
  }
  job();

  const unsigned taken = workers - 1 - open_seats_.exchange(0);
  if (taken > 0) seat_finished_.wait_until([&] { return finished_seats_ == taken; });
}

void WorkerPool::grow_to(unsigned workers) {
  while (workers_ < workers && !is_at_limit_) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, helper_stack_bytes);
    const auto start = [](void* pool) -> void* { static_cast<WorkerPool*>(pool)->help(); };
    pthread_t thread;
    if (const int error = pthread_create(&thread, &attributes, start, this)) {
      std::fprintf(stderr, "hipladder: running on %u of %u threads: %s\n", workers_, workers,
                   std::strerror(error));
      is_at_limit_ = true;
    } else {
      ++workers_;
    }
    pthread_attr_destroy(&attributes);
  }
}

void WorkerPool::help() {
  for (;;) {
    seat_opened_.wait_until([&] { return open_seats_ > 0; });
    unsigned seats = open_seats_;
    if (seats == 0 || !open_seats_.compare_exchange_strong(seats, seats - 1)) continue;
    (*job_)();
    ++finished_seats_;
    seat_finished_.wake(1);
  }
}

}  // namespace hipladder::cpu
