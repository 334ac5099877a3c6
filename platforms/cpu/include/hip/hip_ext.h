// AMD's launches that also record an event before the kernel and one after it.
#pragma once

#include "hip_runtime.h"

/// Lets a kernel overtake earlier work in its stream, which it never does here.
inline constexpr unsigned hipExtAnyOrderLaunch = 1;

inline hipError_t hipExtLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                     std::size_t shared_bytes, hipStream_t stream, hipEvent_t start,
                                     hipEvent_t stop, int /*flags*/) {
  hipError_t error = start != nullptr ? hipEventRecord(start, stream) : hipSuccess;
  if (error == hipSuccess)
    error = hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
  return error == hipSuccess && stop != nullptr ? hipEventRecord(stop, stream) : error;
}

template <typename... Parameters>
void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                           std::size_t shared_bytes, hipStream_t stream, hipEvent_t start,
                           hipEvent_t stop, int flags,
                           std::common_type_t<Parameters>... arguments) {
  void* addresses[] = {&arguments..., nullptr};
  hipExtLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, addresses, shared_bytes,
                     stream, start, stop, flags);
}
