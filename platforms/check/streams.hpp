// Which work on a stream is sure to have finished before other work starts, or the host goes on.
#pragma once

#include <cstdint>
#include <memory>

#include "platforms/cpu/src/checker.hpp"
#include "source.hpp"

namespace hipladder::checker {

/// One launch, copy, fill, allocation or free on a stream.
struct Operation {
  std::uint64_t serial;
  unsigned timeline;
  Tie tie;
  const char* what;
  CallStack call;
  std::string kernel{};
  Address code = 0;  ///< The start of the program or code object that has the kernel.
  bool has_fence = false;
};

/// False from a wait for all streams until the next operation. It may be read without the lock.
extern bool is_any_unfinished;

/// The one that the calling thread is carrying out. Null in the host's own code.
const std::shared_ptr<Operation>& current_operation();

/// Whether it comes before the current operation or, if there is none, before the host's next step.
bool comes_first(const Operation& operation);

/// Whether the host has waited for it, so that it comes before all that is yet to be called.
bool has_finished(const Operation& operation);

/// The host has learnt by other means, such as a flag, how far this operation has got.
void count_as_finished(const std::shared_ptr<Operation>& operation);

}  // namespace hipladder::checker
