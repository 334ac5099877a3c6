#include <hipladder/platform.hpp>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 800
#error "gpu_test.sh asked for another architecture"
#endif

namespace {
__global__ void write_wave_size(unsigned* size) { *size = hipladder::wave_size(); }
}  // namespace

void launch_kernel(unsigned* size) {
  hipLaunchKernelGGL(write_wave_size, dim3(1), dim3(1), 0, nullptr, size);
}
