#include "common/hsa/signals.hpp"

#include <cstdint>

#include "common/hsa/check.hpp"

namespace hipladder::hsa {

hsa_signal_value_t wait_for(hsa_signal_t signal) {
  hsa_signal_value_t value = 1;
  while (value >= 1) {  // A wait may return early, for no reason.
    value = hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                                      HSA_WAIT_STATE_BLOCKED);
  }
  return value;
}

hsa_signal_t SignalPool::take() {
  Signal& signal = taken_ < signals_.size() ? signals_[taken_] : signals_.emplace_back();
  if (signal.get().handle == 0) HSA_CHECK(hsa_signal_create(0, 0, nullptr, signal.receiver()));
  hsa_signal_store_screlease(signal.get(), 1);
  ++taken_;
  return signal.get();
}

bool SignalPool::wait() {
  bool have_succeeded = true;
  for (std::size_t i = 0; i < taken_; ++i) have_succeeded &= wait_for(signals_[i].get()) == 0;
  return have_succeeded;
}

void SignalPool::complete() {
  for (std::size_t i = 0; i < taken_; ++i) hsa_signal_store_screlease(signals_[i].get(), 0);
}

}  // namespace hipladder::hsa
