// Notices a host that waits for a signal and then submits more. The linker sends HSA's calls here.
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <atomic>

#include "tools/grade/judge/parts.hpp"

namespace {

std::atomic<bool> has_waited{false};

void note_wait() { has_waited = true; }

void note_command() {
  if (has_waited.exchange(false)) hipladder::judge::record(hipladder::grade::Tag::early_wait, {});
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): names and lists of parameters take none.
#define WRAP(Result, name, note, parameters, arguments) \
  extern "C" decltype(name) __real_##name;              \
  extern "C" Result __wrap_##name parameters {          \
    note();                                             \
    return __real_##name arguments;                     \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define WRAP_WAIT(name)                                                                  \
  WRAP(hsa_signal_value_t, name, note_wait,                                              \
       (hsa_signal_t signal, hsa_signal_condition_t condition, hsa_signal_value_t value, \
        uint64_t timeout, hsa_wait_state_t state),                                       \
       (signal, condition, value, timeout, state))
#define WRAP_LOAD(name) WRAP(hsa_signal_value_t, name, note_wait, (hsa_signal_t signal), (signal))
#define WRAP_STORE(name) \
  WRAP(void, name, note_command, (hsa_signal_t signal, hsa_signal_value_t value), (signal, value))

// The list in trial.cpp has the same names. A store is what rings a doorbell.
WRAP_WAIT(hsa_signal_wait_scacquire)
WRAP_WAIT(hsa_signal_wait_relaxed)
WRAP_LOAD(hsa_signal_load_scacquire)
WRAP_LOAD(hsa_signal_load_relaxed)
WRAP_STORE(hsa_signal_store_screlease)
WRAP_STORE(hsa_signal_store_relaxed)
WRAP(hsa_status_t, hsa_amd_memory_async_copy, note_command,
     (void* to, hsa_agent_t to_agent, const void* from, hsa_agent_t from_agent, size_t bytes,
      uint32_t count, const hsa_signal_t* dependencies, hsa_signal_t done),
     (to, to_agent, from, from_agent, bytes, count, dependencies, done))
