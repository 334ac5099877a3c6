// This program uploads some numbers, runs ten rounds of a kernel on them, and downloads them. The
// result is right, but the host waits after every command, and each time the GPU stands idle until
// the host has woken up. Change run_rounds so that the GPU keeps the order by itself, and the host
// waits only once. Wait with counted_wait alone, since main counts its calls.
//
//   ./run hipcheck exercises/hsa_steps_fast.hip
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include "hsa_exercise.hpp"

constexpr int length = 512;
constexpr int rounds = 10;
constexpr Grid grid{length / 128, 128};

extern "C" __global__ void advance(int* numbers, int round) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  numbers[i] = 2 * numbers[i] + round;
}

struct Arguments {
  int* numbers;
  int round;
};

int waits = 0;

void counted_wait(hsa_signal_t signal) {
  ++waits;
  wait_for(signal);
}

void run_rounds(Hsa& hsa, int* numbers) {
  const size_t bytes = length * sizeof(int);
  const Kernel kernel = hsa.find_kernel("advance");
  hsa_queue_t* queue = hsa.make_queue();
  int* device_numbers = hsa.allocate_on_gpu<int>(length);

  const hsa_signal_t uploaded = hsa.make_signal(1);
  require(hsa_amd_memory_async_copy(device_numbers, hsa.gpu(), numbers, hsa.cpu(), bytes, 0,
                                    nullptr, uploaded));
  counted_wait(uploaded);

  const hsa_signal_t computed = hsa.make_signal(0);
  void* kernarg = hsa.allocate_kernarg(kernel);
  for (int round = 0; round < rounds; ++round) {
    write_kernarg(kernarg, kernel, grid, Arguments{device_numbers, round});
    hsa_signal_store_relaxed(computed, 1);
    submit(queue, dispatch_packet(kernel, grid, kernarg, computed));
    counted_wait(computed);
  }

  const hsa_signal_t downloaded = hsa.make_signal(1);
  require(hsa_amd_memory_async_copy(numbers, hsa.cpu(), device_numbers, hsa.gpu(), bytes, 0,
                                    nullptr, downloaded));
  counted_wait(downloaded);
}

int main(int, char** argv) {
  Hsa hsa(argv[0]);
  Numbers expected = random_numbers(length, 100);
  int* numbers = on_host(hsa, expected);
  for (int& number : expected) {
    for (int round = 0; round < rounds; ++round) number = 2 * number + round;
  }

  run_rounds(hsa, numbers);
  if (waits > 1) {
    std::printf("the host waited %d times, and once is enough\nFAILED\n", waits);
    return 1;
  }
  return compare(numbers, expected);
}
