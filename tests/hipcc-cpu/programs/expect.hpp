// For programs that check themselves. Each failure is one line of output.
#pragma once

#include <hip/hip_runtime.h>

/// In host code or in a kernel.
#define EXPECT(...) \
  ((__VA_ARGS__) ? 0 : printf("%s:%d: expected %s\n", __FILE__, __LINE__, #__VA_ARGS__))

/// It lasts until the program ends.
template <typename T>
T* zeroed(unsigned count = 1) {
  T* items = nullptr;
  EXPECT(hipMallocManaged(&items, count * sizeof(T)) == hipSuccess);
  memset(static_cast<void*>(items), 0, count * sizeof(T));
  return items;
}

inline void finish() {
  EXPECT(hipGetLastError() == hipSuccess);
  EXPECT(hipDeviceSynchronize() == hipSuccess);
}

/// Calls `check` with the wave size on each device, and then prints that.
template <typename Check>
void on_each_device(Check check) {
  int count = 0;
  EXPECT(hipGetDeviceCount(&count) == hipSuccess);
  for (int device = 0; device < count; ++device) {
    int lanes = 0;
    EXPECT(hipSetDevice(device) == hipSuccess);
    EXPECT(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device) == hipSuccess);
    check(lanes);
    finish();
    printf("%d lanes\n", lanes);
  }
}
