// Launches. clang turns `kernel<<<grid, block>>>(x)` into calls of the first two functions.
#pragma once

#include <type_traits>

#include "kernels.hpp"
#include "streams.hpp"

extern "C" {
hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes = 0,
                                      hipStream_t stream = nullptr);
hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                           std::size_t shared_bytes = 0, hipStream_t stream = nullptr);
}

template <typename... Parameters>
hipError_t hipLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                           std::size_t shared_bytes = 0, hipStream_t stream = nullptr) {
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments,
                         shared_bytes, stream);
}

hipError_t hipLaunchCooperativeKernel(hipladder::cpu::KernelAddress kernel, dim3 grid, dim3 block,
                                      void** arguments, std::size_t shared_bytes = 0,
                                      hipStream_t stream = nullptr);

#if defined(HIP_TEMPLATE_KERNEL_LAUNCH) || !defined(__HIP__)
/// As a function, it can take a kernel that has commas in its name.
template <typename... Parameters>
void hipLaunchKernelGGL(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                        std::size_t shared_bytes, hipStream_t stream,
                        std::common_type_t<Parameters>... arguments) {
  void* addresses[] = {&arguments..., nullptr};
  hipLaunchKernel(kernel, grid, block, addresses, shared_bytes, stream);
}
#else
#define HIPLADDER_LAUNCH(kernel, grid, block, shared_bytes, stream, ...) \
  (kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__))
#define hipLaunchKernelGGL(kernel, ...) HIPLADDER_LAUNCH((kernel), __VA_ARGS__)
#endif
