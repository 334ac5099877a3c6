#pragma once

#include "checker.hpp"

namespace hipladder::cpu {

// hipMalloc and hipFree, without their refusal during a capture.
hipError_t allocate_on_device(void** pointer, std::size_t bytes);
hipError_t release_on_device(void* pointer);

// For HSA, whose memory belongs to no device of HIP's.
bool allocate_pages(void** pointer, std::size_t bytes, Space space);
void release_pages(void* pointer, Space space);
hipError_t copy_memory(void* to, const void* from, std::size_t bytes);
/// From `pointer` to the end of the allocation of HIP's that holds it, or zero.
std::size_t bytes_from_hip(const void* pointer);

}  // namespace hipladder::cpu
