// Two copies, and kernels in two queues, put in order by signals. The host waits only once.
#include <hip/hip_runtime.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include "steps.hpp"

constexpr int length = 1024;
constexpr Grid grid{length / 256, 256};

extern "C" __global__ void write_squares(int* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = i * i;
}

extern "C" __global__ void add(const int* x, int* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] += x[i];
}

struct SquaresArguments {
  int* y;
};

struct AddArguments {
  const int* x;
  int* y;
};

int main(int, char** argv) {
  Hsa hsa(argv[0]);
  const size_t bytes = length * sizeof(int);
  int* x = hsa.allocate_on_host<int>(length);
  int* y = hsa.allocate_on_host<int>(length);
  int* device_x = hsa.allocate_on_gpu<int>(length);
  int* device_y = hsa.allocate_on_gpu<int>(length);
  for (int i = 0; i < length; ++i) x[i] = i % 7;

  const Kernel squares_kernel = hsa.find_kernel("write_squares");
  const Kernel add_kernel = hsa.find_kernel("add");
  void* squares_kernarg = hsa.allocate_kernarg(squares_kernel);
  void* add_kernarg = hsa.allocate_kernarg(add_kernel);
  write_kernarg(squares_kernarg, squares_kernel, grid, SquaresArguments{device_y});
  write_kernarg(add_kernarg, add_kernel, grid, AddArguments{device_x, device_y});

  hsa_queue_t* first_queue = hsa.make_queue();
  hsa_queue_t* second_queue = hsa.make_queue();
  const hsa_signal_t uploaded = hsa.make_signal(1);
  const hsa_signal_t squared = hsa.make_signal(1);
  const hsa_signal_t added = hsa.make_signal(1);
  const hsa_signal_t downloaded = hsa.make_signal(1);

  // 1. The upload and the first kernel share no memory, so they may run at the same time.
  HSA_CHECK(
      hsa_amd_memory_async_copy(device_x, hsa.gpu(), x, hsa.cpu(), bytes, 0, nullptr, uploaded));
  submit(first_queue, dispatch_packet(squares_kernel, grid, squares_kernarg, squared));

  // 2. The second kernel needs both. A barrier packet holds up its queue until they are done.
  hsa_barrier_and_packet_t barrier{};
  barrier.header = header_of(HSA_PACKET_TYPE_BARRIER_AND);
  barrier.dep_signal[0] = uploaded;
  barrier.dep_signal[1] = squared;
  submit(second_queue, barrier);
  submit(second_queue, dispatch_packet(add_kernel, grid, add_kernarg, added));

  // 3. A copy is in no queue of ours, and takes its dependencies as arguments.
  HSA_CHECK(
      hsa_amd_memory_async_copy(y, hsa.cpu(), device_y, hsa.gpu(), bytes, 1, &added, downloaded));

  // 4. Every other command comes before the download, so this one wait covers them all.
  wait_for(downloaded);

  bool passed = true;
  for (int i = 0; i < length; ++i) passed = passed && y[i] == i * i + x[i];
  std::printf("y[%d] = %d\n%s\n", length - 1, y[length - 1], passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
