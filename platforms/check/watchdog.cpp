#include "watchdog.hpp"

#include <unistd.h>

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "diagnoses.hpp"
#include "kernel_access.hpp"
#include "launch.hpp"
#include "process.hpp"
#include "profile.hpp"
#include "report.hpp"

namespace hipladder::checker {

volatile std::sig_atomic_t idle_ticks;
volatile std::sig_atomic_t is_look_due;

namespace {

using Seconds = std::chrono::duration<double>;

constexpr int ticks_per_second = 50;
constexpr int seconds_until_stuck = 10;
constexpr int seconds_between_news = 5;

const auto program_start = std::chrono::steady_clock::now();

void show_progress(double seconds) {
  static double shown = 0;
  if (seconds < shown + seconds_between_news || std::getenv(report_variable) == nullptr) return;
  const bool advises =
      shown == 0 && block_count() > 16 && number_in(sample_variable) == 0 && !is_profiling();
  shown = seconds;
  dprintf(STDERR_FILENO,
          "hipcheck: after %.0f s, kernel %s is at block %" PRIu64 " of %" PRIu64 "%s\n", seconds,
          kernel_name().c_str(), blocks_started(), block_count(),
          advises ? "; --sample 16 would check only 16 blocks of each launch" : "");
}

void on_tick(int /*signal*/) {
  if (hipladder_block == nullptr) return;
  idle_ticks = idle_ticks + 1;
  is_look_due = 1;
  if (running != nullptr) look_at_clock();
}

/// Runs on its thread's processor time, so it never interrupts a system call that waits.
class Ticker {
 public:
  Ticker() {
    reserve_signal_stack();
    struct sigaction action {};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGRTMAX - 1, &action, nullptr);

    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGRTMAX - 1;
    event._sigev_un._tid = gettid();
    exists_ = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0;
    const timespec tick{0, 1'000'000'000 / ticks_per_second};
    const itimerspec each_tick{tick, tick};
    if (exists_) timer_settime(timer_, 0, &each_tick, nullptr);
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

void look_at_clock() {
  is_look_due = 0;
  const Pause pause;
  forget_recent_buffers();  // So the next access takes the slow path, which may note activity.
  const double seconds = Seconds(std::chrono::steady_clock::now() - program_start).count();
  show_progress(seconds);

  static const double timeout = number_in(timeout_variable);
  const bool is_stuck = timeout == 0 && idle_ticks > seconds_until_stuck * ticks_per_second &&
                        !is_ignored(Kind::divergence);
  if (!is_stuck && (timeout == 0 || seconds < timeout)) return;
  if (kernel_frames().empty()) return;  // The thread has no line yet, but will at another tick.
  flush_reports();
  if (is_stuck) report_endless_loop(pause.thread());
  report_stop(is_stuck ? "an endless loop" : "the timeout", &pause.thread(), true);
  std::fflush(stdout);
  std::_Exit(1);
}

void watch_this_thread() { thread_local const Ticker ticker; }

}  // namespace hipladder::checker
