// Kernels that the resource check must refuse.
#include <hip/hip_runtime.h>

// An array that is indexed at run time cannot live in registers.
extern "C" __global__ void uses_scratch(unsigned* data) {
  volatile unsigned table[256];
  table[data[0]] = 1;
  data[1] = table[data[2]];
}

// All the values are live at once, and a block of 1024 leaves each thread 128 registers.
extern "C" __global__ void __launch_bounds__(1024) spills(volatile unsigned* data) {
  unsigned values[160];
#pragma unroll
  for (unsigned& value : values) value = data[threadIdx.x];
#pragma unroll
  for (unsigned value : values) data[threadIdx.x] = value;
}
