#pragma once

#include <deque>
#include <map>
#include <optional>

#include "agents.hpp"
#include "commands.hpp"

namespace hipladder::cpu::hsa {

/// A ring of packets, and the packet processor that reads it. All of this needs the mutex.
struct Queue {
  using Callback = void (*)(hsa_status_t, hsa_queue_t*, void*);

  hsa_queue_t visible{};
  const Agent* agent = nullptr;
  Callback on_error = nullptr;
  void* error_data = nullptr;
  bool is_active = true;
  bool is_timed = false;

  std::uint64_t write_index = 0;
  std::uint64_t read_index = 0;
  std::uint64_t announced = 0;  ///< The doorbell has rung for the slots before this.
  /// For the checker: the calls that have moved the write index, each with its new value.
  std::deque<std::pair<std::uint64_t, Site>> claims;

  struct Packet {
    Command command;
    bool has_barrier_bit;
  };
  std::deque<Packet> taken;  ///< From the read index on.

  // For the checker.
  Timeline launched = new_timeline();   ///< What comes before every packet yet to be launched.
  Timeline completed = new_timeline();  ///< Every packet so far.
  Timeline in_order = new_timeline();   ///< Those with the barrier bit.

  void ring_doorbell(std::uint64_t index) { announced = std::max(announced, index + 1); }
  /// Takes in those that have been announced, up to the first whose header is not valid.
  void read_packets();
  std::optional<Command> take_ready_packet();
  /// Why the packet processor stands still, if that is for want of a header or of the doorbell.
  [[nodiscard]] std::optional<Mistake> find_stall() const;

  /// Is called without the lock, and returns with it.
  void fail(hsa_status_t status, Lock& lock);
  void inactivate();
  void destroy();

 private:
  [[nodiscard]] hsa_kernel_dispatch_packet_t* slot(std::uint64_t index) const {
    return static_cast<hsa_kernel_dispatch_packet_t*>(visible.base_address) + index % visible.size;
  }
  [[nodiscard]] bool is_filled(std::uint64_t index) const;
};

using Queues = std::map<const hsa_queue_t*, std::shared_ptr<Queue>>;
inline Queues& queues() { return lasting<Queues>(); }

}  // namespace hipladder::cpu::hsa
