// Puts each kind of bug into words, and reports it.
#pragma once

#include "races.hpp"

namespace hipladder::checker {

/// An access about to be made: by a kernel's thread, or by the host if there is none.
struct Attempt {
  const Thread* thread;
  Address address;
  std::size_t bytes;
  Mode mode;
  Address instruction;  ///< Zero for a HIP call.
};

void report_race(const Race& race, const Thread& thread);
void report_missing_wait(const Overlap& overlap, const Buffer& buffer);
void report_early_free(const Touch& use, const Buffer& buffer);
void report_early_timing(const Operation& unfinished);

void report_bad_index(const Thread& thread, std::int64_t index, std::size_t length,
                      Address instruction);
/// The attempt's address is its offset in the array.
void report_outside_local_array(const Attempt& attempt, const char* name, std::size_t bytes);
void report_short_host_buffer(const Attempt& attempt, Range block);
void report_out_of_bounds(const Attempt& attempt, const Buffer& buffer);
void report_unwritten(const Attempt& attempt, const Buffer& buffer);

void report_host_pointer(const Attempt& attempt, const Buffer* variable);
void report_out_of_reach(const Attempt& attempt, const Buffer& buffer);
void report_hardware_atomic(const Attempt& attempt, const Buffer& buffer);
/// The attempt's size is the alignment that it lacks.
void report_misaligned(const Attempt& attempt);
void report_constant_write(const Attempt& attempt, const Buffer& buffer);
void report_wild_pointer(const Attempt& attempt);
void report_device_pointer_on_host(const Attempt& attempt, const Buffer& buffer);
void report_pointer_for_address(const char* kernel, std::size_t index, const Buffer& buffer);
void report_use_after_free(const Attempt& attempt, const Buffer& buffer);
void report_wrong_direction(hipMemcpyKind kind, bool is_source, const Buffer* buffer);
void report_host_fill();
void report_null_copy();
void report_bad_free(Address address, const Buffer* buffer);
void report_leak(const Buffer& buffer, std::size_t count);

void report_divergent_barrier(const Thread& waiting, const Thread& absent);
void report_divergent_shuffle(const Thread& reader, uint3 absent);
void report_narrow_mask(const Thread& thread);
void report_wrong_mask(const Thread& thread, cpu::Lanes callers);
void report_lost_lanes(const Thread& thread, Address instruction);
void report_lane_shift(const Thread& thread, int count, Address instruction);
void note_wide_shuffle(const Thread& thread, Address instruction);
void report_host_constant(Address instruction);
void report_stalled_wave(const Thread& spinner, const Thread& writer, Address write);
void report_endless_wait(const Thread& thread);
void note_wait_by_index(const Thread& thread, uint3 block);
void report_endless_loop(const Thread& thread);

// `store` is that of an HSA packet's header.
void report_early_header(const CallStack& store, int type);
void report_unreleased_header(const CallStack& store);
void report_overwritten_packet(const CallStack& store);

// No findings: these say where the program ended. `is_ours` if the checker has stopped it.
void report_stop(const std::string& cause, const Thread* thread, bool is_ours);
void report_exit(Address last_return);

void report_refused_launch(const cpu::Launch& launch, hipError_t error);
void report_launch_bound(const cpu::Launch& launch);

}  // namespace hipladder::checker
