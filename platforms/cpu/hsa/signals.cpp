#include "signals.hpp"

#include <set>
#include <thread>

#include "agents.hpp"
#include "queues.hpp"
#include "waits.hpp"

namespace hipladder::cpu::hsa {
namespace {

using Value = hsa_signal_value_t;

bool meets(Value value, hsa_signal_condition_t condition, Value operand) {
  return condition == HSA_SIGNAL_CONDITION_EQ   ? value == operand
         : condition == HSA_SIGNAL_CONDITION_NE ? value != operand
         : condition == HSA_SIGNAL_CONDITION_LT ? value < operand
                                                : value >= operand;
}

/// For the calls that have no status to return.
std::shared_ptr<Signal> existing(hsa_signal_t handle) {
  if (std::shared_ptr<Signal> signal = Signals::get().find(handle)) return signal;
  tell({Kind::memory,
        "a use of a signal that does not exist",
        "Create it with hsa_signal_create, and destroy it only after its last use.",
        {{"use", this_site()}}});
  stop_program("a signal that does not exist");
}

/// The host has seen that so many of the signal's completions are over.
void learn([[maybe_unused]] Signal& signal, [[maybe_unused]] std::size_t count) {
  if constexpr (checker::enabled) {
    for (std::size_t i = 0; i < count; ++i) checker::note_host_wait(*signal.completions[i]);
    signal.completions.erase(signal.completions.begin(),
                             signal.completions.begin() + static_cast<std::ptrdiff_t>(count));
  }
}

enum class Change { stores, adds, exchanges };

/// Gives the signal the value that `next` makes of the old one, and returns the old one.
template <typename Next>
Value update(hsa_signal_t handle, Change change, Next next) {
  const std::shared_ptr<Signal> signal = existing(handle);
  Lock lock(mutex());
  if (change == Change::exchanges) learn(*signal, signal->completions.size());
  if (change == Change::stores) signal->completions.clear();
  const Value old = std::exchange(signal->value, next(signal->value));
  if (const std::shared_ptr<Queue> queue = signal->doorbell_of.lock())
    queue->ring_doorbell(signal->value);
  if (signal->value != old) note_change();
  run_commands(lock);
  return old;
}

Value load(hsa_signal_t handle) {
  const std::shared_ptr<Signal> signal = existing(handle);
  Lock lock(mutex());
  wait_until(lock, 0, signal.get(), [] { return false; });
  learn(*signal, signal->completions.size());
  return signal->value;
}

Value wait(hsa_signal_t handle, hsa_signal_condition_t condition, Value operand,
           std::uint64_t timeout) {
  Value value = 0;
  hsa_amd_signal_wait_any(1, &handle, &condition, &operand, timeout, HSA_WAIT_STATE_BLOCKED,
                          &value);
  return value;
}

}  // namespace

std::size_t Signal::completions_shown_by(hsa_signal_condition_t condition, Value operand) const {
  std::size_t count = 0;
  while (!meets(value + static_cast<Value>(completions.size() - count), condition, operand))
    ++count;
  return count;
}

}  // namespace hipladder::cpu::hsa

using namespace hipladder::cpu::hsa;

hsa_status_t hsa_amd_signal_create(Value initial, uint32_t count, const hsa_agent_t* consumers,
                                   uint64_t /*attributes*/, hsa_signal_t* signal) {
  return api_call([&] {
    require(signal != nullptr && (count == 0 || consumers != nullptr));
    std::set<std::uint64_t> seen;
    for (uint32_t i = 0; i < count; ++i) require(seen.insert(consumers[i].handle).second);
    *signal = Signals::get().add(std::make_shared<Signal>(Signal{initial}));
  });
}

hsa_status_t hsa_signal_create(Value initial, uint32_t count, const hsa_agent_t* consumers,
                               hsa_signal_t* signal) {
  return hsa_amd_signal_create(initial, count, consumers, 0, signal);
}

hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
  return api_call([&] {
    signal_of(signal);
    Signals::get().remove(signal);
  });
}

/// If the time runs out, `satisfying` gets the first signal's value.
uint32_t hsa_amd_signal_wait_any(uint32_t count, hsa_signal_t* handles,
                                 hsa_signal_condition_t* conditions, Value* operands,
                                 uint64_t timeout, hsa_wait_state_t /*state*/, Value* satisfying) {
  std::vector<std::shared_ptr<Signal>> signals(count);
  for (uint32_t i = 0; i < count; ++i) signals[i] = existing(handles[i]);
  if (count == 0) return UINT32_MAX;
  Lock lock(mutex());
  uint32_t met = 0;
  const bool has_ended = wait_until(lock, timeout, signals[0].get(), [&] {
    for (met = 0; met < count && !meets(signals[met]->value, conditions[met], operands[met]);)
      ++met;
    return met < count;
  });
  Signal& signal = *signals[has_ended ? met : 0];
  if (has_ended) learn(signal, signal.completions_shown_by(conditions[met], operands[met]));
  if (satisfying != nullptr) *satisfying = signal.value;
  return has_ended ? met : UINT32_MAX;
}

/// As on AMD, handlers run on no thread of the program's, and one at a time.
hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t handle, hsa_signal_condition_t condition,
                                          Value operand, hsa_amd_signal_handler handler,
                                          void* data) {
  return api_call([&] {
    require(handler != nullptr);
    std::thread([=, signal = signal_of(handle)] {
      static std::mutex one_at_a_time;
      for (bool goes_on = true; goes_on;) {
        Lock lock(mutex());
        wait_until(lock, UINT64_MAX, signal.get(),
                   [&] { return meets(signal->value, condition, operand); });
        learn(*signal, signal->completions_shown_by(condition, operand));
        const Value value = signal->value;
        lock.unlock();
        const std::lock_guard turn(one_at_a_time);
        goes_on = handler(value, data);
      }
    }).detach();
  });
}

// One mutex orders all of these, whatever their names ask for.
// NOLINTBEGIN(bugprone-macro-parentheses): names and operators take none.
#define READS(order)                                                                           \
  Value hsa_signal_load_##order(hsa_signal_t signal) { return load(signal); }                  \
  Value hsa_signal_wait_##order(hsa_signal_t signal, hsa_signal_condition_t condition,         \
                                Value operand, uint64_t timeout, hsa_wait_state_t /*state*/) { \
    return wait(signal, condition, operand, timeout);                                          \
  }
#define STORE(name)                                               \
  void hsa_signal_##name(hsa_signal_t signal, Value value) {      \
    update(signal, Change::stores, [=](Value) { return value; }); \
  }
#define UPDATE(name, op)                                                                          \
  void hsa_signal_##name(hsa_signal_t signal, Value value) {                                      \
    update(signal, Change::adds, [=](uint64_t old) { return static_cast<Value>(old op value); }); \
  }
#define UPDATES(order)                                                             \
  UPDATE(add_##order, +)                                                           \
  UPDATE(subtract_##order, -)                                                      \
  UPDATE(and_##order, &)                                                           \
  UPDATE(or_##order, |)                                                            \
  UPDATE(xor_##order, ^)                                                           \
  Value hsa_signal_exchange_##order(hsa_signal_t signal, Value value) {            \
    return update(signal, Change::exchanges, [=](Value) { return value; });        \
  }                                                                                \
  Value hsa_signal_cas_##order(hsa_signal_t signal, Value expected, Value value) { \
    return update(signal, Change::exchanges,                                       \
                  [=](Value old) { return old == expected ? value : old; });       \
  }
// NOLINTEND(bugprone-macro-parentheses)

READS(relaxed)
READS(scacquire)
READS(acquire)
STORE(store_relaxed)
STORE(store_screlease)
STORE(store_release)
STORE(silent_store_relaxed)
STORE(silent_store_screlease)
HSA_FOR_EACH_ORDER(UPDATES)
