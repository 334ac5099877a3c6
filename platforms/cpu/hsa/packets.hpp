// What each kind of AQL packet does.
#pragma once

#include "queues.hpp"

namespace hipladder::cpu::hsa {

inline constexpr std::size_t packet_bytes = 64;

inline unsigned type_of(std::uint16_t header) { return header & 0xff; }

/// A packet that is not valid becomes a command that stops the queue.
Queue::Packet read_packet(const void* slot, const Queue& queue);

}  // namespace hipladder::cpu::hsa
