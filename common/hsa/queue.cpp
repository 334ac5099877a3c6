#include "common/hsa/queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <thread>

#include "common/hsa/check.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::hsa {
namespace {

constexpr std::size_t packet_bytes = 64;

/// The most that a kernel's arguments may take. A block is a page, so it meets any alignment.
constexpr std::size_t kernarg_block_bytes = 4096;

/// A power of two. The ring is short, as the host need only stay a little ahead of the GPU.
std::uint32_t ring_packets(hsa_agent_t gpu) {
  std::uint32_t least = 0;
  HSA_CHECK(hsa_agent_get_info(gpu, HSA_AGENT_INFO_QUEUE_MIN_SIZE, &least));
  return std::max<std::uint32_t>(least, 64);
}

/// The barrier bit holds a packet back until all before it have ended; without it, kernels overlap.
/// The fences say whose writes the packet sees, and who sees its own.
constexpr std::uint16_t header(hsa_packet_type_t type, hsa_fence_scope_t acquire,
                               hsa_fence_scope_t release) {
  return type << HSA_PACKET_HEADER_TYPE | 1 << HSA_PACKET_HEADER_BARRIER |
         acquire << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
         release << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
}

}  // namespace

Queue::Queue(const Gpu& gpu)
    : kernargs_(gpu.kernarg_pool, gpu.agent, ring_packets(gpu.agent) * kernarg_block_bytes) {
  HSA_CHECK(hsa_signal_create(0, 0, nullptr, pending_.receiver()));

  constexpr std::uint32_t unknown_segment_size = UINT32_MAX;
  hsa_queue_t* ring = nullptr;
  HSA_CHECK(hsa_queue_create(gpu.agent, ring_packets(gpu.agent), HSA_QUEUE_TYPE_MULTI, on_error,
                             this, unknown_segment_size, unknown_segment_size, &ring));
  ring_.reset(ring);
}

void Queue::dispatch(const Kernel& kernel, Grid grid, std::initializer_list<Argument> arguments,
                     hsa_signal_t completion) {
  if (grid.workgroup == 0 || grid.workgroup > kernel.metadata.max_workgroup ||
      grid.work_items == 0 || grid.work_items % grid.workgroup != 0) {
    throw std::invalid_argument("the grid must be whole workgroups, of a size the kernel allows");
  }
  if (kernel.kernarg_bytes > kernarg_block_bytes) {
    throw std::invalid_argument(kernel.metadata.name + " has too many bytes of arguments");
  }

  std::byte* const kernarg = kernargs_.data() + make_room() * kernarg_block_bytes;
  std::memset(kernarg, 0, kernel.kernarg_bytes);
  write_kernarg(kernarg, kernel.metadata, grid, arguments);

  // Later kernels see this kernel's writes. The host or a copy sees them only after a release to
  // the system: the kernel's own if it has a completion signal, or else the one in wait().
  const hsa_fence_scope_t release =
      completion.handle != 0 ? HSA_FENCE_SCOPE_SYSTEM : HSA_FENCE_SCOPE_AGENT;
  hsa_kernel_dispatch_packet_t packet{};
  packet.header = header(HSA_PACKET_TYPE_KERNEL_DISPATCH, HSA_FENCE_SCOPE_SYSTEM, release);
  packet.setup = 1 << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS;
  packet.workgroup_size_x = grid.workgroup;
  packet.workgroup_size_y = packet.workgroup_size_z = 1;
  packet.grid_size_x = grid.work_items;
  packet.grid_size_y = packet.grid_size_z = 1;
  packet.private_segment_size = kernel.private_bytes;
  packet.group_segment_size = kernel.group_bytes;
  packet.kernel_object = kernel.object;
  packet.kernarg_address = kernarg;
  packet.completion_signal = completion;
  submit(&packet);
}

void Queue::barrier(hsa_signal_t dependency) {
  make_room();
  hsa_barrier_and_packet_t packet{};
  // It needs no fences, as the dispatch behind it acquires from the whole system.
  packet.header = header(HSA_PACKET_TYPE_BARRIER_AND, HSA_FENCE_SCOPE_NONE, HSA_FENCE_SCOPE_NONE);
  packet.dep_signal[0] = dependency;
  submit(&packet);
}

void Queue::wait() {
  // Set before submit() looks for an error, so that any later error finds it set, and clears it.
  hsa_signal_store_screlease(pending_.get(), 1);

  hsa_barrier_and_packet_t packet{};
  packet.header =
      header(HSA_PACKET_TYPE_BARRIER_AND, HSA_FENCE_SCOPE_SYSTEM, HSA_FENCE_SCOPE_SYSTEM);
  packet.completion_signal = pending_.get();
  submit(&packet);

  wait_for(pending_.get());
  throw_if_failed();
  unfinished_ = 0;
}

void Queue::abandon() noexcept {
  hsa_status_t no_error = HSA_STATUS_SUCCESS;
  error_.compare_exchange_strong(no_error, HSA_STATUS_ERROR_INVALID_QUEUE);
  hsa_queue_inactivate(ring_.get());
}

/// Counts one more packet, and returns the number of a kernarg block that is free for it.
std::size_t Queue::make_room() {
  // A running kernel reads its kernarg block, and may read its packet, after the read index has
  // passed it. So only wait() frees either, and it needs the ring's last slot for itself.
  if (unfinished_ == ring_->size - 1) wait();
  return unfinished_++;
}

void Queue::submit(const void* packet) {
  throw_if_failed();

  // The indices only grow. A slot is still the GPU's while the reader is a whole lap behind it.
  const std::uint64_t index = hsa_queue_add_write_index_relaxed(ring_.get(), 1);
  while (index - hsa_queue_load_read_index_scacquire(ring_.get()) >= ring_->size) {
    throw_if_failed();
    std::this_thread::yield();
  }

  // The GPU may take a packet as soon as its type is valid, doorbell or no doorbell. So the body
  // goes first, and then the word that holds the header, in one release store.
  auto* const slot = static_cast<std::uint32_t*>(ring_->base_address) +
                     index % ring_->size * (packet_bytes / sizeof(std::uint32_t));
  std::uint32_t first_word = 0;
  std::memcpy(&first_word, packet, sizeof(first_word));
  std::memcpy(slot + 1, static_cast<const std::byte*>(packet) + sizeof(first_word),
              packet_bytes - sizeof(first_word));
  __atomic_store_n(slot, first_word, __ATOMIC_RELEASE);

  hsa_signal_store_screlease(ring_->doorbell_signal, static_cast<hsa_signal_value_t>(index));
}

void Queue::throw_if_failed() const {
  const hsa_status_t status = error_;
  if (status == HSA_STATUS_SUCCESS) return;
  throw Error(ExitCode::runtime_failure,
              fmt::format("the GPU stopped the queue ({}). Look for a kernel that runs out of "
                          "bounds, traps, or needs more LDS or scratch than the GPU has.",
                          describe(status)));
}

// Called on a thread of the runtime's. A failed queue completes no packet, so this ends the wait.
void Queue::on_error(hsa_status_t status, hsa_queue_t* /*source*/, void* self) {
  auto& queue = *static_cast<Queue*>(self);
  queue.error_ = status;
  hsa_signal_store_screlease(queue.pending_.get(), 0);
}

}  // namespace hipladder::hsa
