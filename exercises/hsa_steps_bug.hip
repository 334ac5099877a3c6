// This program should double the first half of some numbers and triple the second, with a dispatch
// for each half. The kernel is right, but scale_halves has two bugs. The first ends the program.
// The second can give the right result and still be a bug, so go by hipcheck's verdict.
//
//   ./run hipcheck exercises/hsa_steps_bug.hip
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include "hsa_exercise.hpp"

constexpr int length = 1024;
constexpr int half_length = length / 2;

extern "C" __global__ void scale(const int* numbers, int* scaled, int factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  scaled[i] = factor * numbers[i];
}

struct Arguments {
  const int* numbers;
  int* scaled;
  int factor;
};

const int* scale_halves(Hsa& hsa, const Numbers& numbers) {
  const int* input = numbers.data();
  int* device_input = hsa.allocate_on_gpu<int>(length);
  int* output = hsa.allocate_on_host<int>(length);

  const hsa_signal_t uploaded = hsa.make_signal(1);
  require(hsa_amd_memory_async_copy(device_input, hsa.gpu(), input, hsa.cpu(), length * sizeof(int),
                                    0, nullptr, uploaded));
  wait_for(uploaded);

  const Kernel kernel = hsa.find_kernel("scale");
  const Grid grid{half_length / 128, 128};
  hsa_queue_t* queue = hsa.make_queue();
  const hsa_signal_t both_done = hsa.make_signal(2);
  void* kernarg = hsa.allocate_kernarg(kernel);
  for (int part = 0; part < 2; ++part) {
    const int first = part * half_length;
    write_kernarg(kernarg, kernel, grid, Arguments{device_input + first, output + first, 2 + part});
    submit(queue, dispatch_packet(kernel, grid, kernarg, both_done));
  }
  wait_for(both_done);
  return output;
}

int main(int, char** argv) {
  Hsa hsa(argv[0]);
  const Numbers numbers = random_numbers(length, 100);
  Numbers expected(length);
  for (int i = 0; i < length; ++i) expected[i] = (i < half_length ? 2 : 3) * numbers[i];
  return compare(scale_halves(hsa, numbers), expected);
}
