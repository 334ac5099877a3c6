#include <cstdint>
#include <cstring>
#include <new>

#include "checker.hpp"
#include "code.hpp"
#include "grid.hpp"
#include "limits.hpp"
#include "stream.hpp"

namespace hipladder::cpu {
namespace {

bool fits(dim3 size, dim3 limit) {
  return size.x > 0 && size.y > 0 && size.z > 0 && size.x <= limit.x && size.y <= limit.y &&
         size.z <= limit.z;
}

hipError_t validate(const Launch& launch) {
  const dim3 block = launch.block;
  if (!fits(block, {max_block_threads, max_block_threads, max_block_threads}) ||
      block.x * block.y * block.z > max_block_threads ||
      !fits(launch.grid, {max_grid_x, max_grid_yz, max_grid_yz}) ||
      // AMD's dispatch packet counts work-items, in 32 bits.
      std::uint64_t{launch.grid.x} * block.x > UINT32_MAX) {
    return hipErrorInvalidConfiguration;
  }
  if (launch.dynamic_shared_bytes > launch.device->shared_bytes() - launch.kernel->shared_bytes)
    return hipErrorInvalidValue;
  // The checker reports it, and goes on to look for more.
  if (launch.block_threads() > launch.kernel->most_threads && !checker::enabled)
    return hipErrorLaunchFailure;
  if (launch.is_cooperative &&
      launch.blocks() > Size{multiprocessor_count()} * resident_blocks(launch)) {
    return hipErrorCooperativeLaunchTooLarge;
  }
  return hipSuccess;
}

/// As on a GPU, a kernel gets a copy of each argument's bytes.
void pack(Launch& launch, void** arguments) {
  launch.arguments = allocate_arguments(launch.kernel->argument_bytes);
  for (const Parameter& parameter : launch.kernel->parameters)
    std::memcpy(launch.arguments.get() + parameter.offset, *arguments++, parameter.bytes);
  const unsigned blocks[] = {launch.grid.x, launch.grid.y, launch.grid.z};
  const unsigned threads[] = {launch.block.x, launch.block.y, launch.block.z};
  for (unsigned axis = 0; axis < 3; ++axis) {
    launch.packet.threads[axis] = threads[axis];
    launch.packet.work_items[axis] = blocks[axis] * threads[axis];
  }
  launch.hidden = hidden_arguments_for(launch.packet);
}

/// With no `kernel`, the launch has its own, which was loaded for its device.
hipError_t execute(const void* kernel, Launch launch, void** arguments, hipStream_t handle) {
  std::shared_ptr<Stream> stream;
  hipError_t error = find_stream(
      handle, stream, launch.is_cooperative ? hipErrorContextIsDestroyed : hipErrorInvalidValue);
  if (error == hipErrorNoDevice) return error;
  const Device* const device = stream ? stream->device : current_device();
  if (launch.kernel == nullptr) {
    launch.device = device;
    if (const hipError_t missing = find_kernel(kernel, *device, launch.kernel)) return missing;
  }
  if (launch.device != device) {
    if constexpr (checker::enabled) checker::note_foreign_handle("launch", "a module's function");
    return record(hipErrorInvalidDevice);
  }
  if (error == hipSuccess) error = record(validate(launch));
  if (error != hipSuccess) {
    if constexpr (checker::enabled) checker::note_refused_launch(launch, error);
    return error;
  }
  if (arguments == nullptr && launch.kernel->parameters.size != 0)
    return record(hipErrorInvalidValue);
  if constexpr (checker::enabled) {
    for (std::size_t i = 0; i < launch.kernel->parameters.size; ++i) {
      if (!checker::inspect_argument(*launch.kernel, arguments, i))
        return record(hipErrorInvalidValue);
    }
  }
  pack(launch, arguments);
  return stream->submit("launch", [launch](Device& own) {
    if (const hipError_t failure = run_grid(launch)) own.kernel_failure = failure;
    return hipSuccess;
  });
}

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  hipStream_t stream;
};

/// A stack, since working out one launch's arguments may make another.
constexpr unsigned deepest = 16;
thread_local Configuration configurations[deepest];
thread_local unsigned depth;

}  // namespace

Dispatch::Hidden hidden_arguments_for(const Dispatch::Packet& packet) {
  Dispatch::Hidden hidden{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    hidden.threads[axis] = packet.threads[axis];
    hidden.blocks[axis] = packet.work_items[axis] / packet.threads[axis];
    hidden.remainder[axis] = packet.work_items[axis] % packet.threads[axis];
  }
  return hidden;
}

std::shared_ptr<char> allocate_arguments(std::size_t bytes) {
  static constexpr std::align_val_t alignment{memory_alignment};
  return {static_cast<char*>(operator new(bytes, alignment)),
          [](char* block) { operator delete(block, alignment); }};
}

hipError_t submit_launch(Launch launch, void** arguments, hipStream_t stream) {
  return execute(nullptr, std::move(launch), arguments, stream);
}

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes,
                                      hipStream_t stream) {
  configurations[depth++ % deepest] = {grid, block, shared_bytes, stream};
  return hipSuccess;
}

extern "C" hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes,
                                                hipStream_t* stream) {
  const Configuration& last = configurations[--depth % deepest];
  *grid = last.grid, *block = last.block, *shared_bytes = last.shared_bytes, *stream = last.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                           std::size_t shared_bytes, hipStream_t stream) {
  return execute(kernel, {nullptr, nullptr, grid, block, shared_bytes, false}, arguments, stream);
}

hipError_t hipLaunchCooperativeKernel(KernelAddress kernel, dim3 grid, dim3 block, void** arguments,
                                      std::size_t shared_bytes, hipStream_t stream) {
  return execute(kernel.address, {nullptr, nullptr, grid, block, shared_bytes, true}, arguments,
                 stream);
}
