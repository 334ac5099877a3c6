#include "spins.hpp"

#include <algorithm>

#include "diagnoses.hpp"
#include "report.hpp"
#include "turns.hpp"

namespace hipladder::checker {

unsigned fruitless_polls;

namespace {

/// It takes a second or two.
constexpr unsigned polls_until_stuck = 1U << 24;

std::uint64_t value_at(Range bytes) {
  std::uint64_t value = 0;
  bytes.bytes == 4
      ? __builtin_memcpy(&value, pointer_to(bytes.begin), 4)
      : __real_memmove(&value, pointer_to(bytes.begin), std::min(bytes.bytes, sizeof value));
  return value;
}

}  // namespace

bool has_poll_been_answered(const Thread& thread) {
  return !thread.has_returned && thread.poll.address != 0 &&
         value_at(thread.signalled) != thread.old_value;
}

void note_signal(Thread& thread, Range bytes, bool is_poll, Address instruction) {
  if (is_poll && ++fruitless_polls == polls_until_stuck) {
    report_endless_wait(thread);
    stop_kernel(hipErrorLaunchTimeOut);
  }
  const Signal now{bytes.begin, thread.place->order};
  const Thread* const releaser = std::exchange(thread.released_by, nullptr);
  if (releaser != nullptr && thread.poll == now && is_first_sight(Kind::divergence, instruction))
    report_stalled_wave(thread, *releaser, thread.releasing_write);
  thread.poll = is_poll ? now : Signal{};
  thread.signalled = bytes;
  thread.signalled_at = instruction;
  thread.old_value = value_at(bytes);
}

/// A lane that polls again after this write was waiting for it. A GPU would not have got to the
/// write if the writer had to be freed from the spinning lanes. Nor, as its compiler arranges the
/// loop, if the writer gives back what it took where they try to.
void note_write(Thread& writer, Address instruction) {
  if (value_at(writer.signalled) == writer.old_value) return;
  fruitless_polls = 0;
  const Signal now{writer.signalled.begin, writer.place->order};
  const Signal taken = writer.swaps ? std::exchange(writer.taken, now) : writer.taken;
  writer.poll = {};
  if (!writer.was_freed && (taken.address != now.address || taken == now)) return;
  Thread* const lanes = &writer - writer.rank % warpSize;
  for (cpu::Lanes rest = lanes_of(writer.wave); rest != 0; rest &= rest - 1) {
    Thread& lane = lanes[cpu::first_lane(rest)];
    if (lane.poll.address != now.address || !(writer.was_freed || lane.poll == taken)) continue;
    lane.released_by = &writer;
    lane.releasing_write = instruction;
  }
}

}  // namespace hipladder::checker
