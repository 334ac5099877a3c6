#include "worker_pool.hpp"

#include <link.h>
#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>

namespace hipladder::cpu {
namespace {

/// About what it costs to put a thread to sleep and wake it again.
constexpr std::chrono::microseconds spin_time{50};

/// The C library takes thread-local storage out of a thread's stack. It holds the __shared__ arrays
/// of every kernel in the program, so it can outgrow the default size.
std::size_t helper_stack_bytes() {
  std::size_t bytes = std::size_t{1} << 20;
  const auto add_module = [](dl_phdr_info* module, std::size_t, void* total) {
    for (int i = 0; i < module->dlpi_phnum; ++i) {
      const auto& segment = module->dlpi_phdr[i];
      if (segment.p_type == PT_TLS) *static_cast<std::size_t*>(total) += segment.p_memsz;
    }
    return 0;
  };
  dl_iterate_phdr(add_module, &bytes);
  return bytes;
}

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

void WorkerPool::run(unsigned workers, const Job& job) {
  const unsigned seats = std::min(workers, workers_) - 1;
  if (seats == 0) return job(0);
  if (!helpers_started_) start_helpers();

  job_ = &job;
  finished_seats_ = 0;
  open_seats_ = seats;
  seat_opened_.wake(seats);
  job(0);
  const unsigned taken = seats - open_seats_.exchange(0);
  seat_finished_.wait_until([&] { return finished_seats_ == taken; });
}

void WorkerPool::start_helpers() {
  helpers_started_ = true;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, helper_stack_bytes());
  const auto start = [](void* pool) -> void* { static_cast<WorkerPool*>(pool)->help(); };
  for (unsigned running = 1; running < workers_; ++running) {
    pthread_t thread;
    if (const int error = pthread_create(&thread, &attributes, start, this)) {
      std::fprintf(stderr, "hipladder: running on %u of %u threads: %s\n", running, workers_,
                   std::strerror(error));
      break;
    }
  }
  pthread_attr_destroy(&attributes);
}

void WorkerPool::help() {
  const unsigned worker = ++last_helper_;
  for (;;) {
    seat_opened_.wait_until([&] { return open_seats_ > 0; });
    unsigned seats = open_seats_;
    if (seats == 0 || !open_seats_.compare_exchange_strong(seats, seats - 1)) continue;
    (*job_)(worker);
    ++finished_seats_;
    seat_finished_.wake(1);
  }
}

}  // namespace hipladder::cpu
