#pragma once

#include <hip/hip_runtime.h>

template <typename T>
__global__ void rotate(T* data) {
  extern __shared__ T tile[];
  tile[threadIdx.x] = data[threadIdx.x];                 // first line of the race
  data[threadIdx.x] = tile[(threadIdx.x + 1) % LENGTH];  // second line of the race
}

void look_up(int* data);
