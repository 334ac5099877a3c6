#include "packets.hpp"

#include <algorithm>

#include "allocations.hpp"
#include "executables.hpp"
#include "platforms/cpu/src/memory.hpp"

namespace hipladder::cpu::hsa {
namespace {

using std::to_string;

/// The checker would take a memcpy for the host's own access.
void read_unseen(void* to, const void* from, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i)
    static_cast<char*>(to)[i] = static_cast<const volatile char*>(from)[i];
}

[[noreturn]] void fault(int status, Mistake mistake, const Site& site) {
  mistake.steps.push_back({"packet submitted", site});
  tell(mistake);
  throw Fault{status};
}

/// A dispatch packet, from when its doorbell rings until it has run.
class KernelDispatch {
 public:
  KernelDispatch(const hsa_kernel_dispatch_packet_t& packet, const Agent& agent, Site site)
      : packet_(packet),
        agent_(&agent),
        site_(std::move(site)),
        symbol_(find_kernel_object(packet.kernel_object)) {
    if (!checker::enabled || !symbol_) return;
    announced_kernarg_.resize(kernarg_bytes_there());
    read_unseen(announced_kernarg_.data(), packet_.kernarg_address, announced_kernarg_.size());
  }

  void operator()() const {
    if (!symbol_ || symbol_->agent != agent_) {
      fault(HSA_STATUS_ERROR_INVALID_CODE_OBJECT,
            {Kind::launch, "a dispatch whose kernel_object is no kernel of this agent",
             "Load the code object for the queue's agent, freeze the executable, and keep it until "
             "the kernel has ended."},
            site_);
    }
    check_sizes();
    check_segments();
    Launch launch{kernel().kernel,
                  agent_->device,
                  {blocks_of(packet_.grid_size_x, packet_.workgroup_size_x),
                   blocks_of(packet_.grid_size_y, packet_.workgroup_size_y),
                   blocks_of(packet_.grid_size_z, packet_.workgroup_size_z)},
                  {packet_.workgroup_size_x, packet_.workgroup_size_y, packet_.workgroup_size_z},
                  packet_.group_segment_size - kernel().group_bytes,
                  false};
    std::memcpy(&launch.packet, &packet_, packet_bytes);
    read_kernarg(launch);
    if (launch.blocks() == 0) {
      return note(
          mistake(Kind::launch, "has an empty grid",
                  "Give the grid's size in work-items, and 1 for each axis that is not used."));
    }
    if (const hipError_t error = run_grid(launch)) {
      throw Fault{error == hipErrorIllegalAddress ? int{HSA_STATUS_ERROR_MEMORY_FAULT}
                                                  : int{HSA_STATUS_ERROR_EXCEPTION}};
    }
  }

 private:
  static unsigned blocks_of(std::uint64_t work_items, unsigned workgroup) {
    return (work_items + workgroup - 1) / workgroup;
  }

  [[nodiscard]] const LoadedKernel& kernel() const { return *symbol_->kernel; }

  [[nodiscard]] Mistake mistake(Kind kind, const std::string& what, const char* advice) const {
    return {kind,
            std::string("a dispatch of ") + kernel().kernel->name + " " + what,
            advice,
            {{"packet submitted", site_}}};
  }

  void demand(bool holds, int status, const std::string& what, const char* advice,
              Kind kind = Kind::launch) const {
    if (holds) return;
    tell(mistake(kind, what, advice));
    throw Fault{status};
  }

  void check_sizes() const {
    demand((packet_.setup & 3) != 0, HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS, "has no dimensions",
           "Put their number, from 1 to 3, into the packet's setup.");
    const Size threads =
        Size{packet_.workgroup_size_x} * packet_.workgroup_size_y * packet_.workgroup_size_z;
    const Size most = kernel().kernel->most_threads;
    demand(threads != 0 && threads <= most, HSA_STATUS_ERROR_INVALID_ARGUMENT,
           "has workgroups of " + to_string(threads) + ", outside its limit of 1 to " +
               to_string(most),
           "The three sizes are multiplied, so give 1 for each axis that is not used.");
  }

  void check_segments() const {
    const Size limit = agent_->device->shared_bytes();
    demand(
        packet_.group_segment_size >= kernel().group_bytes && packet_.group_segment_size <= limit,
        HSA_STATUS_ERROR_INVALID_ALLOCATION,
        "has a group_segment_size of " + to_string(packet_.group_segment_size) +
            ", outside its limit of " + to_string(kernel().group_bytes) + " to " + to_string(limit),
        "Give the symbol's KERNEL_GROUP_SEGMENT_SIZE, plus any dynamic shared memory.");
    demand(packet_.private_segment_size >= kernel().private_bytes, HSA_STATUS_ERROR_MEMORY_FAULT,
           "has a private_segment_size of " + to_string(packet_.private_segment_size) +
               ", and needs " + to_string(kernel().private_bytes),
           "Give the symbol's KERNEL_PRIVATE_SEGMENT_SIZE.");
  }

  [[nodiscard]] std::size_t kernarg_bytes_there() const {
    return std::min<Size>(kernel().kernarg_bytes,
                          bytes_within_reach(packet_.kernarg_address, *agent_));
  }

  /// What lies past the end of a short block is zero, as it most often is in the rest of its page.
  void read_kernarg(Launch& launch) const {
    const std::size_t bytes = kernarg_bytes_there();
    demand(bytes != 0 || kernel().kernarg_bytes == 0, HSA_STATUS_ERROR_MEMORY_FAULT,
           "has its kernarg block in memory that the agent may not reach",
           "Allocate it from the pool with the flag KERNARG_INIT, and give the GPU access with "
           "hsa_amd_agents_allow_access.",
           Kind::memory);
    const std::size_t hidden_start = (launch.kernel->argument_bytes + 7) / 8 * 8;
    const std::size_t room = std::max(bytes, hidden_start + sizeof launch.hidden);
    launch.arguments = allocate_arguments(room);
    char* const block = launch.arguments.get();
    std::memset(block, 0, room);
    copy_memory(block, packet_.kernarg_address, bytes);
    std::memcpy(&launch.hidden, block + hidden_start, sizeof launch.hidden);
    if (checker::enabled) inspect_kernarg(launch, bytes);
  }

  void inspect_kernarg(const Launch& launch, std::size_t bytes) const {
    const auto past_alignment = reinterpret_cast<Size>(packet_.kernarg_address) % kernarg_alignment;
    if (past_alignment != 0) {
      note(mistake(
          Kind::launch,
          "has a misaligned kernarg block, " + to_string(past_alignment) +
              " bytes past a multiple of 16",
          "Round the place of each block up to the symbol's KERNEL_KERNARG_SEGMENT_ALIGNMENT."));
    }
    if (announced_kernarg_ != std::string_view(launch.arguments.get(), bytes)) {
      note(mistake(Kind::sync, "had its kernarg block reused before it ran",
                   checker::kernarg_advice));
    }
    if (bytes < kernel().kernarg_bytes) {
      return note(mistake(Kind::launch,
                          "has too short a kernarg block: " + to_string(bytes) + " bytes of " +
                              to_string(kernel().kernarg_bytes),
                          "Allocate the symbol's KERNEL_KERNARG_SEGMENT_SIZE, which counts the "
                          "hidden arguments too."));
    }
    const Dispatch::Hidden right = hidden_arguments_for(launch.packet);
    for (unsigned byte = 0; byte < offsetof(Dispatch::Hidden, rest); ++byte) {
      if ((launch.kernel->hidden_reads >> byte & 1) == 0 ||
          reinterpret_cast<const char*>(&right)[byte] ==
              reinterpret_cast<const char*>(&launch.hidden)[byte]) {
        continue;
      }
      return note(mistake(Kind::launch, "has hidden arguments that differ from its packet's sizes",
                          "From code object version 5 on, a kernel reads gridDim and blockDim from "
                          "its kernarg block. Fill in hidden_block_count and hidden_group_size."));
    }
  }

  hsa_kernel_dispatch_packet_t packet_;
  const Agent* agent_;
  Site site_;
  std::shared_ptr<const Symbol> symbol_;
  std::string announced_kernarg_;  ///< For the checker.
};

}  // namespace

Queue::Packet read_packet(const void* slot, const Queue& queue) {
  union {
    hsa_kernel_dispatch_packet_t dispatch;
    hsa_barrier_and_packet_t barrier;  // That of a barrier-OR packet is laid out alike.
  } packet{};
  read_unseen(&packet, slot, packet_bytes);
  const unsigned type = type_of(packet.dispatch.header);
  const bool has_barrier_bit = (packet.dispatch.header >> HSA_PACKET_HEADER_BARRIER & 1) != 0;
  Command command;
  command.timeline = has_barrier_bit ? queue.in_order : new_timeline();
  command.is_timed = queue.is_timed;
  const auto fail = [&](int status, const Mistake& mistake) {
    command.dependencies.clear();
    command.needs_only_one = false;
    command.work = [=, site = command.site] { fault(status, mistake, site); };
  };

  try {
    if (type == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
      command.work = as_operation(command.timeline, checker::dispatch_name,
                                  KernelDispatch(packet.dispatch, *queue.agent, command.site));
    } else if (type == HSA_PACKET_TYPE_BARRIER_AND || type == HSA_PACKET_TYPE_BARRIER_OR) {
      command.needs_only_one = type == HSA_PACKET_TYPE_BARRIER_OR;
      for (const hsa_signal_t signal : packet.barrier.dep_signal) {
        if (signal.handle != 0) command.dependencies.push_back(signal_of(signal));
      }
    } else {
      fail(HSA_STATUS_ERROR_INVALID_PACKET_FORMAT,
           {Kind::queue, "a packet of type " + to_string(type) + ", which this agent cannot run",
            "It runs kernel dispatch, barrier-AND and barrier-OR packets."});
      return {std::move(command), has_barrier_bit};
    }
    if (packet.dispatch.completion_signal.handle != 0)
      command.completion = signal_of(packet.dispatch.completion_signal);
  } catch (const Refusal&) {
    fail(
        HSA_STATUS_ERROR_MEMORY_FAULT,
        {Kind::queue, "a packet that names a signal which does not exist",
         "A slot keeps what was last in it. Write every field, with a handle of 0 for no signal."});
  }
  return {std::move(command), has_barrier_bit};
}

}  // namespace hipladder::cpu::hsa
