// The kernels and variables of the program's source files, by the host's names for them.
#pragma once

#include <optional>

#include "device.hpp"

namespace hipladder::cpu {

/// Records an error if there is none for that device.
hipError_t find_kernel(const void* handle, const Device& device, const Kernel*& kernel);

/// The device's copy of the variable that has this shadow on the host.
std::optional<Table<char>> find_variable(const void* shadow, const Device& device);

}  // namespace hipladder::cpu
