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

  [[nodiscard]] Size blocks() const { return Size{grid.x} * grid.y * grid.z; }
  [[nodiscard]] unsigned block_threads() const { return block.x * block.y * block.z; }
  [[nodiscard]] std::size_t shared_bytes() const {
    return kernel->shared_bytes + dynamic_shared_bytes;
  }
};

/// Runs every block of a valid launch, one launch at a time. If a block cannot finish, says why on
/// standard error and starts no more.
hipError_t run_grid(const Launch& launch);

unsigned multiprocessor_count();

/// How many blocks a multiprocessor holds at once. No kernel is short of registers here.
unsigned resident_blocks(const Launch& launch);

}  // namespace hipladder::cpu
