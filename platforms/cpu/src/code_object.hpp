// Loads what `hipcc-cpu --genco` has made, for HIP's modules and HSA's executables alike.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "device.hpp"

namespace hipladder::cpu {

/// A kernel, with what its descriptor in AMD's part of the file asks of a launch.
struct LoadedKernel {
  const Kernel* kernel;
  unsigned group_bytes;
  unsigned private_bytes;
  unsigned kernarg_bytes;  ///< With the hidden arguments.
  bool uses_dynamic_stack;
};

/// One device's copy of a code object.
struct LoadedCode {
  const Device* device;
  std::vector<LoadedKernel> kernels;
  Table<Variable> variables;
  std::shared_ptr<void> library;
};

/// Gives hipErrorNoBinaryForGpu if the file was made for other GPUs, and hipErrorInvalidImage for
/// any other fault. Standard error gets a line if the file is one that only a GPU can run.
hipError_t load_code_object(std::string_view file, const Device& device, LoadedCode& loaded);

}  // namespace hipladder::cpu
