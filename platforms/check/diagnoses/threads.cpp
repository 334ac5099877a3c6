// Threads that are out of step, or get nowhere, and waves that are wider than the code expects.
#include <cstdio>

#include "platforms/check/diagnoses/wording.hpp"

namespace hipladder::checker {
namespace {

std::string hexadecimal(cpu::Lanes lanes) {
  char text[24];
  std::snprintf(text, sizeof text, "0x%llx", lanes);
  return text;
}

/// Its last barrier or wave operation, or the instruction given.
Event event_at(const char* action, const Thread& thread, Address site = 0) {
  return {action, frames_at(site != 0 ? site : thread.site), Position{blockIdx, thread.index}};
}

void report_at_site(Finding finding, const char* action, const Thread& thread) {
  add_event(finding, event_at(action, thread));
  report(std::move(finding));
}

void emit_ending(const Event& event, const std::string& kernel, bool is_ours) {
  emit("", "{\"ending\":" + to_json(event) +
               ",\"kernel\":" + (kernel.empty() ? "null" : json_string(kernel)) +
               ",\"was_stopped\":" + (is_ours ? "true" : "false") +
               ",\"text\":" + json_string(to_text(event)) + "}\n");
}

}  // namespace

void report_divergent_barrier(const Thread& waiting, const Thread& absent) {
  const bool is_at_barrier = cpu::is_barrier(absent.place->wait);
  if (!is_first_sight(Kind::divergence, waiting.site)) return;
  Finding finding(Kind::divergence,
                  "a barrier that only some threads reach: thread " + describe(absent.index) +
                      (absent.has_returned ? " has returned"
                       : is_at_barrier     ? " is at another barrier"
                                           : " has gone past it"),
                  "Move __syncthreads() out of the branch, and guard the work instead of returning "
                  "early.");
  add_event(finding, event_at("barrier", waiting));
  if (is_at_barrier) add_event(finding, event_at("barrier", absent));
  // Once threads are out of step, each later barrier of the kernel is missed too.
  finding.marks.push_back(finding.kernel);
  report(std::move(finding));
}

void report_divergent_shuffle(const Thread& reader, uint3 absent) {
  if (!is_first_sight(Kind::divergence, reader.site)) return;
  Finding finding(Kind::divergence,
                  "a shuffle that only some lanes reach: it reads from thread " + describe(absent) +
                      ", which is not there",
                  "Let the whole wave shuffle, with a neutral value in idle lanes, and branch "
                  "afterwards.");
  finding.marks.push_back(kernel_name());
  // A mask that names the absent lane has been reported for this already.
  if (reader.mask && has_reported(Kind::mask)) return;
  report_here(std::move(finding), "shuffle", &reader);
}

void report_narrow_mask(const Thread& thread) {
  if (!is_first_sight(Kind::wave_size, thread.site)) return;
  report_at_site({Kind::wave_size, "a mask of 32 bits, which leaves out half of a 64-lane wave",
                  "In HIP, masks and ballots have 64 bits; or use the form without _sync."},
                 "wave operation", thread);
}

void report_endless_wait(const Thread& thread) {
  report_here({Kind::divergence, "a wait for a write that never comes; the kernel was stopped",
               "A block may wait for an earlier block, but a later one may not have started: split "
               "the kernel in two."},
              "poll", &thread);
}

void note_wait_by_index(const Thread& thread, uint3 block) {
  if (!is_first_sight(Kind::order, thread.signalled_at)) return;
  Finding finding(Kind::order, "a block spins until a block with a lower index has written",
                  "Nothing promises that blocks start in the order of blockIdx, so on a busy GPU "
                  "this can hang. Let each block draw its place from a counter, with atomicAdd.");
  finding.is_note = true;
  add_event(finding, {"spin", frames_at(thread.signalled_at), Position{block, thread.index}});
  report(std::move(finding));
}

void report_endless_loop(const Thread& thread) {
  report_here({Kind::divergence, "a loop that never ends; the program was stopped",
               "Check the loop's condition; a flag that another thread sets must be read with an "
               "atomic, or through a volatile pointer. If the loop is only long, give --timeout."},
              "loop", &thread);
}

void report_wrong_mask(const Thread& thread, cpu::Lanes callers) {
  if (!is_first_sight(Kind::mask, thread.site) || is_in_rocprim(thread.site)) return;
  const cpu::Lanes mask = thread.mask.value_or(~0ULL) & ~0ULL >> (64 - warpSize);
  report_at_site(
      {Kind::mask,
       "a mask that differs from the lanes that call: it is " + hexadecimal(mask) +
           ", and they are " + hexadecimal(callers),
       "AMD's headers assert that the two agree: take the mask from __ballot() before the "
       "branch, or use the form without _sync."},
      "wave operation", thread);
}

void report_lost_lanes(const Thread& thread, Address instruction) {
  if (!is_first_sight(Kind::wave_size, instruction) || is_in_rocprim(instruction)) return;
  report_here({Kind::wave_size, "a ballot kept in 32 bits, which loses lanes 32 to 63",
               "Keep it in an unsigned long long, and use __popcll, __ffsll and __clzll on it."},
              "conversion", &thread);
}

void report_lane_shift(const Thread& thread, int count, Address instruction) {
  if (!is_first_sight(Kind::wave_size, instruction) || is_in_rocprim(instruction)) return;
  report_here({Kind::wave_size,
               "a number of 32 bits is shifted by " + to_string(count) +
                   ", as if by a lane of a 64-lane wave",
               "A mask of lanes needs 64 bits: write 1ULL << lane, and keep the result in an "
               "unsigned long long."},
              "shift", &thread);
}

void note_wide_shuffle(const Thread& thread, Address instruction) {
  if (!is_first_sight(Kind::wave_size, instruction) || is_in_rocprim(instruction)) return;
  Finding finding(Kind::wave_size,
                  "a shuffle with no width in a kernel that works in groups of 32: lanes 32 to 63 "
                  "read from the group below them",
                  "If each group is to read its own lane, give the shuffle a width of 32.");
  finding.is_note = true;
  report_here(std::move(finding), "shuffle", &thread);
}

void report_host_constant(Address instruction) {
  if (!is_first_sight(Kind::wave_size, instruction) || is_in_rocprim(instruction)) return;
  Finding finding(Kind::wave_size,
                  "the host's code depends on warpSize or on a GPU's macro, which differ between "
                  "the host and the device",
                  "The host's code is compiled once for all GPUs: there __GFX9__ and its kin are "
                  "not defined, and warpSize is 64 in ROCm 6 and missing in ROCm 7. Ask "
                  "hipGetDeviceProperties for warpSize or gcnArchName.");
  add_event(finding, {"use", frames_at(instruction), std::nullopt});
  report(std::move(finding));
}

void report_stalled_wave(const Thread& spinner, const Thread& writer, Address write) {
  Finding finding(
      Kind::divergence,
      "a wave that cannot go on: a lane spins until another lane of its own wave writes",
      "An AMD wave stays in a loop until all its lanes have left it, so this can hang. Let one "
      "lane of each wave take the lock, or use an atomic, a shuffle or a barrier.");
  add_event(finding, event_of("spin", &spinner));
  add_event(finding, event_at("write", writer, write));
  report(std::move(finding));
}

void report_stop(const std::string& cause, const Thread* thread, bool is_ours) {
  const Event event = event_of(cause, thread);
  if (thread == nullptr) return emit_ending(event, "", is_ours);
  const std::string text = "hipcheck: " + cause + " in kernel " + kernel_name() + " at " +
                           describe(event.frames) + ", block " + describe(blockIdx) + ", thread " +
                           describe(thread->index) + "\n";
  std::fputs(text.c_str(), stderr);
  emit_ending(event, kernel_name(), is_ours);
}

void report_exit(Address last_return) {
  Event event = event_of("the call of exit", nullptr);
  if (event.frames.empty() && last_return != 0)
    event = {"the return from main", frames_at(last_return), std::nullopt};
  if (!event.frames.empty()) emit_ending(event, "", false);
}

}  // namespace hipladder::checker
