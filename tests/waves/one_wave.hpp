#pragma once

#include <gmock/gmock.h>
#include <hip/hip_runtime.h>

#include <vector>

#include "tests/support/device_array.hpp"
#include "tests/support/devices.hpp"

// hipcc compiles a kernel for every target, and refuses an instruction that one of them lacks.
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define ON_CDNA(...) __VA_ARGS__
#else
#define ON_CDNA(...)
#endif
#if (defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32))
#define ON_RDNA3(...) __VA_ARGS__
#else
#define ON_RDNA3(...)
#endif
#if defined(__GFX12__) || \
    (defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12))
#define ON_RDNA4(...) __VA_ARGS__
#else
#define ON_RDNA4(...)
#endif

namespace hipladder {

/// Runs kernels on one wave of each device.
class OneWave : public OnEachDevice {
 protected:
  static hipDeviceProp_t properties() {
    hipDeviceProp_t found{};
    EXPECT_EQ(hipGetDeviceProperties(&found, GetParam()), hipSuccess);
    return found;
  }

  static int lanes() { return properties().warpSize; }

  /// The kernel must leave `expected(lane)` at each lane's place.
  template <typename Expected>
  static void expect(void (*kernel)(int*), Expected expected) {
    const DeviceArray<int> results(lanes());
    hipLaunchKernelGGL(kernel, 1, lanes(), 0, nullptr, results.data());
    EXPECT_EQ(results.read(), tabulate<int>(lanes(), [&](int lane) { return expected(lane); }));
  }
};

__device__ inline int this_lane() { return static_cast<int>(threadIdx.x); }

}  // namespace hipladder
