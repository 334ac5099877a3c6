// Accesses that nothing orders: by two threads of a launch, or by two streams.
#include <algorithm>

#include "platforms/check/diagnoses/wording.hpp"
#include "platforms/check/order.hpp"
#include "platforms/check/turns.hpp"

namespace hipladder::checker {
namespace {

/// Whether `a` stands above `b` in the source of the function that holds, or calls, both.
bool is_above(const Frames& a, const Frames& b) {
  return std::lexicographical_compare(
      a.rbegin(), a.rend(), b.rbegin(), b.rend(),
      [](const Frame& one, const Frame& other) { return one.line < other.line; });
}

/// For two accesses that have a barrier between them in the source, and yet both ran after it: in
/// two rounds of a loop, or in two calls of a function. Or the barrier is bare. Otherwise empty.
std::string advice_past_barrier(const Race& race) {
  const Barrier last = last_barrier();
  if (last.site != 0 && !last.orders && race.earlier.time() <= last.reached) {
    return "The barrier at " + describe(frames_at(last.site)) +
           " makes the waves meet, but orders no memory. Use __syncthreads(), or put a release "
           "fence before it and an acquire fence after it, both with the scope \"workgroup\".";
  }
  if (last.site == 0 || race.earlier.time() <= last.reached) return "";
  const Frames barrier = frames_at(last.site);
  Event first{action_of(race.earlier.mode()), frames_at(race.earlier.instruction()), std::nullopt};
  Event second{action_of(race.later.mode()), frames_at(race.later.instruction()), std::nullopt};
  if (barrier.empty() || first.frames.empty() || second.frames.empty()) return "";
  if (is_above(first.frames, second.frames)) std::swap(first, second);

  const auto surround = [](const Frames& above, const Frames& middle, const Frames& below) {
    return above.back().function == middle.back().function &&
           below.back().function == middle.back().function && is_above(above, middle) &&
           is_above(middle, below);
  };
  const bool is_loop = surround(second.frames, barrier, first.frames);
  if (!is_loop) {
    std::swap(first, second);
    if (!surround({second.frames.front()}, {barrier.front()}, {first.frames.front()})) return "";
  }
  const std::string turn = is_loop ? "round" : "call";
  return "A barrier is missing after the " + to_text(first) + ", before the next " + turn + "'s " +
         to_text(second) + ". The barrier at " + describe(barrier) +
         " orders them only within one " + turn + ". Put another __syncthreads() " +
         (is_loop ? "at the end of the loop's body." : "between the calls.");
}

std::string advice_for(const Race& race, const Thread& thread, bool same_block) {
  const Mode earlier = race.earlier.mode();
  const Mode later = race.later.mode();
  if (lacks_only_acquire(race.earlier, thread)) {
    return std::string(
               "The first access was released, but this thread has not acquired it, and so "
               "may use a stale copy from its cache. Put ") +
           (same_block ? "__threadfence_block()" : "__threadfence()") +
           " before the second access, and after the atomic or the meeting that lets it go ahead.";
  }
  if (is_atomic(earlier) && is_atomic(later) && !conflict(earlier, later))
    return "An atomic whose scope is a block or a wave is no atomic to other blocks: use the "
           "agent's.";
  const std::string second_buffer =
      "If threads read their neighbours' elements, write the results to a second buffer. ";
  const bool is_in_place = !race.buffer->is_shared() && is_read(earlier) != is_read(later) &&
                           !is_atomic(earlier) && !is_atomic(later);
  if (!same_block) {
    return (is_in_place ? second_buffer : "") +
           "Blocks run in any order: give each its own elements, use atomics, or split the kernel "
           "in two. A flag that announces other data needs __threadfence() on both sides: before "
           "it is written, and after it is read.";
  }
  if (const std::string advice = advice_past_barrier(race); !advice.empty()) {
    const bool has_other_blocks = !race.buffer->is_shared() && block_count() > 1;
    return advice + (has_other_blocks ? " No barrier reaches other blocks." : "");
  }
  if (is_in_place)
    return second_buffer +
           (block_count() > 1
                ? "No barrier reaches other blocks; for one counter, use an atomic."
                : "In a single block, __syncthreads() between the two accesses will do.");
  if (race.earlier.instruction() == race.later.instruction()) {
    return "Give each thread its own element, or use an atomic; in a loop, put __syncthreads() "
           "between the rounds.";
  }
  const std::string barrier =
      "Put __syncthreads() between the two accesses; a loop needs one between its rounds too. ";
  if (race.earlier.rank() / warpSize != race.later.rank() / warpSize)
    return barrier + "Or use atomics.";
  return barrier +
         "(Advanced: if both threads are always in one wave, __builtin_amdgcn_wave_barrier() "
         "between two __threadfence_block() will do, but not without them, nor will volatile.)";
}

/// Within one call, rocPRIM counts on a wave's lockstep, and reads values that it will not use.
/// Two calls that share their storage with no barrier between are the user's mistake.
bool is_rocprims_habit(const Race& race) {
  const Address earlier = race.earlier.instruction();
  const Address later = race.later.instruction();
  const auto caller = [](Address instruction) {
    const Frames frames = frames_at(instruction);
    const bool is_users = std::none_of(frames.begin(), frames.end(), [](const Frame& frame) {
      return is_rocprim_file(frame.file);
    });
    return is_users ? frames.front().text() : "";
  };
  return race.buffer->is_shared() && is_in_rocprim(earlier) && is_in_rocprim(later) &&
         (caller(earlier) == caller(later) || caller(earlier).empty() || caller(later).empty());
}

std::string name_of(const Operation& operation) {
  return operation.kernel.empty() ? std::string("the ") + operation.what
                                  : "kernel " + operation.kernel;
}

void add_call(Finding& finding, const Operation& operation) {
  finding.events.push_back({operation.what +
                                (operation.kernel.empty() ? "" : " of " + operation.kernel) +
                                (operation.tie == Tie::null ? " on the null stream" : ""),
                            operation.call.frames(), std::nullopt});
}

void add_touch(Finding& finding, const Touch& touch) {
  if (!touch.operation)
    return finding.events.push_back(event_of(action_of(touch.mode) + " by the host", nullptr));
  add_call(finding, *touch.operation);
  if (touch.instruction != 0)
    finding.events.push_back(
        {"its " + action_of(touch.mode), frames_at(touch.instruction), std::nullopt});
}

const char* missing_wait(const Operation& earlier, const Operation* later) {
  if (earlier.tie == Tie::hsa) {
    return later == nullptr || later->tie != Tie::hsa || std::string_view(later->what) == "free"
               ? "Wait for its completion signal first. That signal must be 1 when the command is "
                 "submitted, or the wait may end too soon."
               : "Commands overlap unless told not to. In one queue, set the barrier bit of the "
                 "later packet. Otherwise make the later command depend on the completion signal "
                 "of the earlier, by a barrier packet or as a copy's dependency, or wait on the "
                 "host.";
  }
  if (later == nullptr) {
    return "The call returns before its work is done: call hipDeviceSynchronize, or "
           "hipStreamSynchronize on its stream, before the host's access.";
  }
  if (earlier.tie == Tie::null || later->tie == Tie::null) {
    return "The null stream orders nothing on a non-blocking stream or another device: use one "
           "stream for both, or hipEventRecord after the first and hipStreamWaitEvent before the "
           "second.";
  }
  return "Streams run side by side: call hipEventRecord after the first and hipStreamWaitEvent "
         "before the second, or hipStreamSynchronize between them.";
}

}  // namespace

void report_race(const Race& race, const Thread& thread) {
  if (!is_first_sight(Kind::race, race.earlier.instruction(), race.later.instruction())) return;
  if (is_rocprims_habit(race)) return;
  const bool same_block = race.earlier.time() >= clock.block;
  Finding finding(
      Kind::race,
      std::string("a race between two ") + (same_block ? "threads of a block" : "blocks"),
      advice_for(race, thread, same_block));
  add_event(finding, {action_of(race.earlier.mode()), frames_at(race.earlier.instruction()),
                      position_of(race.earlier)});
  add_event(finding, {action_of(race.later.mode()), kernel_frames(), position_of(race.later)});
  add_buffer(finding, *race.buffer, race.buffer->begin + race.offset);
  finding.marks.push_back(finding.kernel + finding.buffer);
  for (const auto& [one, other] :
       {std::pair{race.earlier, race.later}, {race.later, race.earlier}}) {
    if (one.mode() == Mode::read && other.mode() == Mode::atomic_write) {
      finding.plain_read = one.instruction();
    }
  }
  report(std::move(finding));
}

void report_missing_wait(const Overlap& overlap, const Buffer& buffer) {
  const Operation& earlier = *overlap.earlier.operation;
  const Operation* const later = overlap.later.operation.get();
  if (!is_first_sight(Kind::sync, earlier.call.fingerprint(),
                      later != nullptr ? later->call.fingerprint() : overlap.later.instruction))
    return;
  Finding finding(Kind::sync,
                  "a missing wait: " + (later != nullptr ? name_of(*later) : "the host") +
                      " uses memory that " + name_of(earlier) +
                      (later != nullptr && earlier.tie != Tie::hsa ? ", on another stream," : "") +
                      " may still be " + (is_read(overlap.earlier.mode) ? "reading" : "writing"),
                  missing_wait(earlier, later));
  if (std::string_view(earlier.what) == dispatch_name && overlap.earlier.instruction == 0) {
    finding.message =
        "a kernarg block reused while " + name_of(earlier) + " may still be reading it";
    finding.advice = kernarg_advice;
  }
  add_touch(finding, overlap.earlier);
  add_touch(finding, overlap.later);
  finding.marks = {describe(earlier.call.frames())};
  if (later != nullptr) finding.marks.push_back(describe(later->call.frames()));
  add_buffer(finding, buffer,
             buffer.begin + std::max(overlap.earlier.bytes.begin, overlap.later.bytes.begin));
  report(std::move(finding));
}

void report_early_free(const Touch& use, const Buffer& buffer) {
  Finding finding(Kind::sync,
                  "a missing wait: hipFree returns memory to its pool that " +
                      name_of(*use.operation) + " may still be " +
                      (is_read(use.mode) ? "reading" : "writing"),
                  "From ROCm 7 on, hipFree does not wait for memory from hipMallocAsync: call "
                  "hipFreeAsync on the stream that uses it, or wait for that stream first.");
  add_touch(finding, use);
  finding.buffer = buffer.description();
  // A function that frees its scratch memory too early has one bug, however many callers it has.
  if (const Frames call = use.operation->call.frames(); !call.empty())
    finding.marks = {"free after " + call.front().text()};
  report_here(std::move(finding), "free", nullptr);
}

void report_early_timing(const Operation& unfinished) {
  Finding finding(Kind::sync,
                  "a missing wait: an event's time is read while " + name_of(unfinished) +
                      " before it may still be running",
                  "Call hipEventSynchronize on the later event first, or hipEventElapsedTime gives "
                  "hipErrorNotReady.");
  add_call(finding, unfinished);
  report_here(std::move(finding), "hipEventElapsedTime", nullptr);
}

}  // namespace hipladder::checker
