#include "process.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "diagnoses.hpp"
#include "host_access.hpp"
#include "launch.hpp"
#include "profile.hpp"
#include "report.hpp"
#include "turns.hpp"

namespace hipladder::checker {
namespace {

std::recursive_mutex checker_mutex;
__thread int lock_depth;

/// The last return in `main` that the program has reached.
Address last_return;

void finish(int status, void* /*unused*/) {
  const Lock lock;
  flush_reports();
  // A program that gives up halfway has not had the chance to free its buffers.
  if (status == 0) {
    report_leaks();
  } else {
    report_exit(last_return);
  }
  emit_profile();
  // hipcheck reads the report file, and wants to know the program's own status.
  if (!anything_reported() || std::getenv(report_variable) != nullptr) return;
  std::fflush(nullptr);
  std::_Exit(1);
}

std::string cause_of(int signal, Address fault, const Thread* thread) {
  if (signal == SIGSEGV && thread != nullptr && is_near_kernels_stack(fault))
    return "a stack overflow, from endless recursion";
  return signal == SIGFPE ? "Integer division by zero" : strsignal(signal);
}

/// Says where the program was. A kernel's failed assert is often the effect of a race that is
/// waiting to be reported.
void flush_and_die(int signal, siginfo_t* details, void* /*context*/) {
  const Thread* const thread = current_thread();
  running = nullptr;
  ++lock_depth;  // Or it may wait for a lock that the interrupted code holds.
  if (thread != nullptr) flush_reports();
  report_stop(cause_of(signal, address_of(details->si_addr), thread), thread, false);
  std::raise(signal);
}

}  // namespace

Lock::Lock() {
  checker_mutex.lock();
  ++lock_depth;
}

Lock::~Lock() {
  --lock_depth;
  checker_mutex.unlock();
}

bool Lock::is_held() { return lock_depth != 0; }

void note_return_from_main(Address site) { last_return = site; }

void reserve_signal_stack() {
  // One will do, since the first signal that uses it ends the program.
  static char memory[1 << 20];  // libdw needs much.
  const stack_t stack{memory, 0, sizeof memory};
  sigaltstack(&stack, nullptr);
}

void start_checking() {
  static bool started = false;
  if (std::exchange(started, true)) return;
  on_exit(finish, nullptr);  // Before any static object exists, so it runs after they are gone.
  struct sigaction action {};
  action.sa_sigaction = flush_and_die;
  action.sa_flags = SA_RESETHAND | SA_SIGINFO | SA_ONSTACK;
  reserve_signal_stack();
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGTERM}) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

}  // namespace hipladder::checker
