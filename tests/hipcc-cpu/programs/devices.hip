// Prints each device's name, then the GPU that its kernels were compiled for and their wave size.
// A comment that mentions __AMDGCN_WAVEFRONT_SIZE changes neither.
#include "expect.hpp"

__global__ void describe() {
#if defined(__gfx90a__)
  printf("gfx90a ");
#elif defined(__gfx942__)
  printf("gfx942 ");
#elif defined(__gfx1030__)
  printf("gfx1030 ");
#elif defined(__gfx1100__)
  printf("gfx1100 ");
#endif
}

__global__ void count_lanes(int lanes) {
  EXPECT(warpSize == lanes && __popcll(__ballot(1)) == lanes);
}

int main() {
  on_each_device([](int lanes) {
    int device = 0;
    hipDeviceProp_t properties{};
    EXPECT(hipGetDevice(&device) == hipSuccess);
    EXPECT(hipGetDeviceProperties(&properties, device) == hipSuccess);
    printf("%s runs ", properties.gcnArchName);
    describe<<<1, 1>>>();
    count_lanes<<<1, 64>>>(lanes);
  });
}
