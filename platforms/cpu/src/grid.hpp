// Hands a launch's blocks to the scheduler: grid.cpp on every core, and the checker on one.
#pragma once

#include <hip/hip_runtime_api.h>

#include <hip/cpu/abi.hpp>
#include <memory>

#include "device.hpp"

namespace hipladder::cpu {

struct Launch {
  const Kernel* kernel;
  const Device* device;
  dim3 grid;
  dim3 block;
  std::size_t dynamic_shared_bytes;
  bool is_cooperative;
  std::shared_ptr<char> arguments{};
  // A kernel reads its sizes from these. HIP fills them in, but an HSA program may not have.
  Dispatch::Packet packet{};
  Dispatch::Hidden hidden{};

  [[nodiscard]] Size blocks() const { return Size{grid.x} * grid.y * grid.z; }
  [[nodiscard]] unsigned block_threads() const { return block.x * block.y * block.z; }
  [[nodiscard]] std::size_t shared_bytes() const {
    return kernel->shared_bytes + dynamic_shared_bytes;
  }
};

/// The hidden arguments that go with the sizes in a packet.
Dispatch::Hidden hidden_arguments_for(const Dispatch::Packet& packet);

std::shared_ptr<char> allocate_arguments(std::size_t bytes);

/// Checks a launch of HIP's, and gives it to the stream.
hipError_t submit_launch(Launch launch, void** arguments, hipStream_t stream);

/// Runs every block of a valid launch, one launch at a time. If a block cannot finish, says why on
/// standard error and starts no more.
hipError_t run_grid(const Launch& launch);

unsigned multiprocessor_count();

/// The OS threads that the runtime has started so far.
unsigned helper_count();

/// How many blocks a multiprocessor holds at once. No kernel is short of registers here.
unsigned resident_blocks(const Launch& launch);

}  // namespace hipladder::cpu
