// The fake's one queue, its one signal, and its packet processor.
#include <gtest/gtest.h>

#include <cstring>
#include <stdexcept>

#include "tests/amd/fake_hsa_state.hpp"

namespace {

using namespace hipladder::hsa::fake;
using Packet = hsa_kernel_dispatch_packet_t;

constexpr hsa_signal_t doorbell{1};
constexpr hsa_signal_t user_signal{2};

struct Processor {
  hsa_queue_t queue{};
  std::vector<Packet> ring;
  std::vector<Packet> as_rung;  // Every packet, as it was when the doorbell announced it.
  std::uint64_t write_index = 0;
  std::uint64_t read_index = 0;
  std::uint64_t completed = 0;
  unsigned idle_polls = 0;
  bool is_stopped = false;
  std::function<void()> report_error;
};

Processor processor;
hsa_signal_value_t signal_value = 0;

/// Ends the test where the real runtime would let the host spin for ever.
void count_idle_poll() {
  if (++processor.idle_polls > 100) throw std::logic_error("the host waits for ever");
}

void run_next_packet() {
  if (!is_busy()) return count_idle_poll();
  if (current().failing_packet == processor.completed) {
    processor.is_stopped = true;
    return processor.report_error();
  }
  const Packet& packet = processor.ring[processor.completed % processor.ring.size()];
  EXPECT_EQ(std::memcmp(&packet, &processor.as_rung[processor.completed], sizeof(Packet)), 0)
      << "packet " << processor.completed << " was changed before it had run";
  current().headers.push_back(packet.header);
  if ((packet.header & 0xff) == HSA_PACKET_TYPE_KERNEL_DISPATCH) current().run_kernel(packet);
  if (packet.completion_signal.handle == user_signal.handle) --signal_value;
  ++processor.completed;
}

}  // namespace

bool hipladder::hsa::fake::is_busy() {
  return !processor.is_stopped && processor.completed < processor.as_rung.size();
}

hsa_status_t hsa_queue_create(hsa_agent_t /*agent*/, std::uint32_t size,
                              hsa_queue_type32_t /*type*/,
                              void (*callback)(hsa_status_t, hsa_queue_t*, void*), void* data,
                              std::uint32_t /*private_segment_size*/,
                              std::uint32_t /*group_segment_size*/, hsa_queue_t** queue) {
  if (!create(__func__, "queue")) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  processor = {};
  processor.ring.resize(size);
  processor.queue.base_address = processor.ring.data();
  processor.queue.doorbell_signal = doorbell;
  processor.queue.size = size;
  processor.report_error = [=] { callback(HSA_STATUS_ERROR_EXCEPTION, &processor.queue, data); };
  *queue = &processor.queue;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_queue_inactivate(hsa_queue_t* /*queue*/) {
  processor.is_stopped = true;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_queue_destroy(hsa_queue_t* /*queue*/) {
  processor.is_stopped = true;
  return release("queue");
}

std::uint64_t hsa_queue_add_write_index_relaxed(const hsa_queue_t* /*queue*/, std::uint64_t value) {
  return (processor.write_index += value) - value;
}

std::uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t* /*queue*/) {
  const bool is_lapped = processor.write_index - processor.read_index > processor.ring.size();
  if (processor.is_stopped) {
    count_idle_poll();
  } else if (!current().read_index_lags) {
    processor.read_index = processor.as_rung.size();
  } else if (is_lapped && ++processor.idle_polls % 3 == 0) {
    processor.idle_polls = 0;
    ++processor.read_index;
  }
  return processor.read_index;
}

hsa_status_t hsa_signal_create(hsa_signal_value_t initial_value, std::uint32_t /*num_consumers*/,
                               const hsa_agent_t* /*consumers*/, hsa_signal_t* signal) {
  if (!create(__func__, "signal")) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  signal_value = initial_value;
  *signal = user_signal;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_destroy(hsa_signal_t /*signal*/) { return release("signal"); }

void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value) {
  if (signal.handle == user_signal.handle) {
    signal_value = value;
    return;
  }
  const auto index = static_cast<std::uint64_t>(value);
  EXPECT_EQ(index, processor.as_rung.size()) << "the doorbell takes the new packet's index";
  EXPECT_LT(index, processor.read_index + processor.ring.size()) << "the ring was full";
  processor.as_rung.push_back(processor.ring[index % processor.ring.size()]);
}

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t /*signal*/,
                                             hsa_signal_condition_t /*condition*/,
                                             hsa_signal_value_t /*compare_value*/,
                                             std::uint64_t /*timeout_hint*/,
                                             hsa_wait_state_t /*wait_state_hint*/) {
  run_next_packet();
  return signal_value;
}
