#pragma once

#include <string>

#include "agents.hpp"
#include "platforms/cpu/src/code_object.hpp"

namespace hipladder::cpu::hsa {

inline constexpr std::uint32_t kernarg_alignment = 16;

/// A kernel or a variable of an executable.
struct Symbol {
  std::string name;
  const Agent* agent;
  std::shared_ptr<const LoadedCode> code;
  const LoadedKernel* kernel;
  const Variable* variable;
  bool is_frozen = false;

  [[nodiscard]] char* address() const { return variable->copies[agent->device->number]; }
};

/// Null unless it is a kernel of a frozen executable.
std::shared_ptr<const Symbol> find_kernel_object(std::uint64_t object);

}  // namespace hipladder::cpu::hsa
