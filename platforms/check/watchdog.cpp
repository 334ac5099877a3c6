#include "watchdog.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "diagnoses.hpp"
#include "kernel_access.hpp"
#include "report.hpp"

namespace hipladder::checker {

volatile std::sig_atomic_t idle_seconds;

namespace {

constexpr int seconds_until_stuck = 5;

// The loaded addresses, summed over this second and over the last.
Address loads;
Address earlier_loads;

void on_tick(int /*signal*/) {
  if (running == nullptr) return;
  const Pause pause;
  forget_recent_buffers();  // So the next access takes the slow path, which notes it.
  idle_seconds = loads == earlier_loads ? idle_seconds + 1 : 0;
  earlier_loads = std::exchange(loads, 0);
  if (idle_seconds <= seconds_until_stuck) return;
  flush_reports();
  report_endless_loop(pause.thread());
  std::fflush(stdout);
  std::_Exit(1);
}

/// Runs on its thread's processor time, so it never interrupts a system call that waits.
class Ticker {
 public:
  Ticker() {
    struct sigaction action {};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGRTMAX - 1, &action, nullptr);

    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGRTMAX - 1;
    event._sigev_un._tid = gettid();
    exists_ = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0;
    const itimerspec each_second{{1, 0}, {1, 0}};
    if (exists_) timer_settime(timer_, 0, &each_second, nullptr);
  }
  Ticker(const Ticker&) = delete;
  ~Ticker() {
    if (exists_) timer_delete(timer_);
  }

 private:
  timer_t timer_{};
  bool exists_;
};

}  // namespace

void note_load(Address address) { loads += address; }

void watch_this_thread() {
  if (is_ignored(Kind::divergence)) return;
  thread_local const Ticker ticker;
}

}  // namespace hipladder::checker
