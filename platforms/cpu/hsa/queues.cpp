#include "queues.hpp"

#include <algorithm>

#include "allocations.hpp"
#include "packets.hpp"
#include "waits.hpp"

namespace hipladder::cpu::hsa {
namespace {

std::uint64_t queues_made;

void invalidate(hsa_kernel_dispatch_packet_t* slot) {
  __atomic_store_n(&slot->header, HSA_PACKET_TYPE_INVALID, __ATOMIC_RELEASE);
}

std::shared_ptr<Queue> queue_of(const hsa_queue_t* visible) {
  require(visible != nullptr);
  const auto found = queues().find(visible);
  require(found != queues().end(), HSA_STATUS_ERROR_INVALID_QUEUE);
  return found->second;
}

/// For the calls that have no status to return.
std::shared_ptr<Queue> existing(const hsa_queue_t* visible) {
  if (queues().count(visible) != 0) return queues()[visible];
  tell({Kind::memory,
        "a use of a queue that does not exist",
        "Create it with hsa_queue_create, and destroy it only after its last use.",
        {{"use", this_site()}}});
  stop_program("a queue that does not exist");
}

std::uint64_t load(const hsa_queue_t* visible, std::uint64_t Queue::*index) {
  Lock lock(mutex());
  const std::shared_ptr<Queue> queue = existing(visible);
  wait_until(lock, 0, nullptr, [] { return false; });
  return *queue.*index;
}

/// Gives the write index the value that `next` makes of the old one, and returns the old one.
template <typename Next>
std::uint64_t claim(const hsa_queue_t* visible, Next next) {
  const Lock lock(mutex());
  Queue& queue = *existing(visible);
  const std::uint64_t old = std::exchange(queue.write_index, next(queue.write_index));
  if (queue.write_index == old) return old;
  if (checker::enabled) queue.claims.emplace_back(queue.write_index, this_site());
  note_change();
  return old;
}

}  // namespace

bool Queue::is_filled(std::uint64_t index) const {
  return type_of(__atomic_load_n(&slot(index)->header, __ATOMIC_ACQUIRE)) !=
         HSA_PACKET_TYPE_INVALID;
}

void Queue::read_packets() {
  for (std::uint64_t index = read_index + taken.size();
       is_active && index < announced && taken.size() < visible.size && is_filled(index); ++index) {
    if constexpr (checker::enabled) checker::note_packet_taken(slot(index));
    taken.push_back(read_packet(slot(index), *this));
    while (!claims.empty() && claims.front().first <= index + 1) claims.pop_front();
  }
}

/// Packets are launched in order, and only a barrier packet or the barrier bit makes one wait.
std::optional<Command> Queue::take_ready_packet() {
  if (taken.empty() || !taken.front().command.is_ready(launched)) return std::nullopt;
  Packet packet = std::move(taken.front());
  taken.pop_front();
  invalidate(slot(read_index++));
  if (packet.has_barrier_bit) order_after(launched, completed);
  order_after(packet.command.timeline, launched);
  return std::move(packet.command);
}

std::optional<Mistake> Queue::find_stall() const {
  const std::uint64_t index = read_index + taken.size();
  if (!is_active || !taken.empty() || index >= write_index) return std::nullopt;
  const std::string number = std::to_string(index);
  const Site site = claims.empty() ? nullptr : claims.front().second;
  if (is_filled(index)) {
    return Mistake{Kind::queue,
                   "a packet that the doorbell never announced, at index " + number,
                   "Store the packet's own index in the queue's doorbell_signal, after its header.",
                   {{"claim of the slot", site}}};
  }
  return Mistake{Kind::queue,
                 "a slot that was claimed and never filled, at index " + number,
                 "The GPU stops at a slot whose header is not valid, and runs no packet behind it. "
                 "Write a packet into every slot that you claim, if only an empty barrier packet.",
                 {{"claim of the slot", site}}};
}

void Queue::fail(hsa_status_t status, Lock& lock) {
  if (on_error == nullptr) stop_program("the queue's error, for which it has no callback");
  lock.lock();
  inactivate();
  lock.unlock();
  on_error(status, &visible, error_data);
  lock.lock();
}

/// AMD's runtime returns from this once none of the queue's kernels is running.
void Queue::inactivate() {
  is_active = false;
  taken.clear();
  if constexpr (checker::enabled) checker::note_host_wait(*completed);
}

void Queue::destroy() {
  const std::optional<Mistake> stall = find_stall();
  if (stall && read_index < announced) note(*stall);
  inactivate();
  free_ring(visible.base_address);
  Signals::get().remove(visible.doorbell_signal);
  queues().erase(&visible);
}

}  // namespace hipladder::cpu::hsa

using namespace hipladder::cpu::hsa;

hsa_status_t hsa_queue_create(hsa_agent_t handle, uint32_t size, hsa_queue_type32_t type,
                              Queue::Callback on_error, void* data, uint32_t /*private_bytes*/,
                              uint32_t /*group_bytes*/, hsa_queue_t** visible) {
  return api_call([&] {
    require(visible != nullptr && __builtin_popcount(size) == 1 &&
            type <= HSA_QUEUE_TYPE_COOPERATIVE);
    const Agent& agent = agent_of(handle);
    require(agent.device != nullptr, HSA_STATUS_ERROR);
    require(type != HSA_QUEUE_TYPE_COOPERATIVE, HSA_STATUS_ERROR_INVALID_QUEUE_CREATION);
    require(size >= fewest_packets);
    const Lock lock(mutex());
    const auto is_agents = [&](const auto& entry) { return entry.second->agent == &agent; };
    require(size <= most_packets &&
                std::count_if(queues().begin(), queues().end(), is_agents) < most_queues,
            HSA_STATUS_ERROR_OUT_OF_RESOURCES);

    const auto queue = std::make_shared<Queue>();
    auto* const ring =
        static_cast<hsa_kernel_dispatch_packet_t*>(allocate_ring(size * packet_bytes));
    for (uint32_t i = 0; i < size; ++i) invalidate(ring + i);
    queue->agent = &agent;
    queue->on_error = on_error;
    queue->error_data = data;
    queue->visible.type = type;
    queue->visible.features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH;
    queue->visible.base_address = ring;
    queue->visible.doorbell_signal =
        Signals::get().add(std::make_shared<Signal>(Signal{-1, queue}));
    queue->visible.size = size;
    queue->visible.id = queues_made++;
    queues()[*visible = &queue->visible] = queue;
  });
}

hsa_status_t hsa_queue_destroy(hsa_queue_t* queue) {
  return api_call([&] {
    const Lock lock(mutex());
    queue_of(queue)->destroy();
  });
}

hsa_status_t hsa_queue_inactivate(hsa_queue_t* queue) {
  return api_call([&] {
    const Lock lock(mutex());
    queue_of(queue)->inactivate();
  });
}

hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t* queue, int is_enabled) {
  return api_call([&] {
    const Lock lock(mutex());
    queue_of(queue)->is_timed = is_enabled != 0;
  });
}

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t agent, hsa_signal_t handle,
                                                 hsa_amd_profiling_dispatch_time_t* time) {
  return api_call([&] {
    require(time != nullptr);
    require(agent_of(agent).device != nullptr, HSA_STATUS_ERROR_INVALID_AGENT);
    const std::shared_ptr<Signal> signal = signal_of(handle);
    const Lock lock(mutex());
    *time = {signal->start, signal->end};
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): names take none.
#define LOADS(order)                                                      \
  uint64_t hsa_queue_load_read_index_##order(const hsa_queue_t* queue) {  \
    return load(queue, &Queue::read_index);                               \
  }                                                                       \
  uint64_t hsa_queue_load_write_index_##order(const hsa_queue_t* queue) { \
    return load(queue, &Queue::write_index);                              \
  }
#define STORE(order)                                                                   \
  void hsa_queue_store_write_index_##order(const hsa_queue_t* queue, uint64_t value) { \
    claim(queue, [=](uint64_t) { return value; });                                     \
  }
#define UPDATES(order)                                                                    \
  uint64_t hsa_queue_add_write_index_##order(const hsa_queue_t* queue, uint64_t value) {  \
    return claim(queue, [=](uint64_t old) { return old + value; });                       \
  }                                                                                       \
  uint64_t hsa_queue_cas_write_index_##order(const hsa_queue_t* queue, uint64_t expected, \
                                             uint64_t value) {                            \
    return claim(queue, [=](uint64_t old) { return old == expected ? value : old; });     \
  }
// NOLINTEND(bugprone-macro-parentheses)

LOADS(relaxed)
LOADS(scacquire)
LOADS(acquire)
STORE(relaxed)
STORE(screlease)
STORE(release)
HSA_FOR_EACH_ORDER(UPDATES)
