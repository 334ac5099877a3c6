// Write a launch in two dimensions, in blocks of 16 by 8 threads, that fills a multiplication
// table. The lesson's write_kernarg and dispatch_packet know only one dimension, so write the
// kernarg block and the packet yourself. Then claim a slot, fill it, ring the doorbell and wait,
// with hsa_ calls of your own in place of submit and wait_for.
//
//   ./run hipcheck exercises/hsa_steps_write.hip
#include <hsa/hsa.h>

#include "hsa_exercise.hpp"

extern "C" __global__ void multiply(int* table, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) table[y * width + x] = (x + 1) * (y + 1);
}

// The kernarg block is allocated, but not written. The queue is empty, and the signal is 1.
void launch_and_wait([[maybe_unused]] const Kernel& kernel, [[maybe_unused]] void* kernarg,
                     [[maybe_unused]] hsa_queue_t* queue, [[maybe_unused]] hsa_signal_t done,
                     [[maybe_unused]] int* table, [[maybe_unused]] int width,
                     [[maybe_unused]] int height) {
  // Write the arguments and the packet, put the packet in the queue, and wait.
}

int main(int, char** argv) {
  Hsa hsa(argv[0]);
  const int width = 60, height = 20;
  Numbers expected;
  for (int y = 1; y <= height; ++y) {
    for (int x = 1; x <= width; ++x) expected.push_back(x * y);
  }

  int* table = on_host(hsa, Numbers(expected.size(), 0));
  const Kernel kernel = hsa.find_kernel("multiply");
  launch_and_wait(kernel, hsa.allocate_kernarg(kernel), hsa.make_queue(), hsa.make_signal(1), table,
                  width, height);
  return compare(table, expected);
}
