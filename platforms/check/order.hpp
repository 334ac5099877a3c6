// Which earlier accesses happen before the running thread's next one.
#pragma once

#include <cstdint>
#include <functional>

#include "clock.hpp"

namespace hipladder::checker {

/// By the clock, or by a release and an acquire.
bool precedes(Access earlier, const Thread& thread);

/// Whether the access has been released to the thread, which has yet to acquire it.
bool lacks_only_acquire(Access earlier, const Thread& thread);

/// Whether a thread has released or acquired for the whole device since the time given.
bool has_fenced_since(Time time);

void order_launch(int wave_size);
void order_block(std::uint64_t rank);
/// The block makes way for others. It goes on as a new one, for which the result must be called.
std::function<void()> order_suspension(unsigned threads);

// A meeting `orders` if it stands between a release and an acquire of its own.
void order_barrier(bool orders);
void order_wave(unsigned wave, cpu::Lanes lanes, bool whole, bool orders);

void order_fence(Thread& thread, cpu::Ordering fence);
void order_atomic_read(const Thread& thread, Address address, cpu::Ordering atomic);
void order_atomic_write(Thread& thread, Address address, cpu::Ordering atomic);

}  // namespace hipladder::checker
