// More dispatches than the queue has slots, with a few kernarg blocks that are used in turn.
#include <hip/hip_runtime.h>
#include <hsa/hsa.h>

#include "steps.hpp"

constexpr int length = 128;
constexpr Grid grid{length / 64, 64};

// Rounds that ran in another order would give another result.
__host__ __device__ unsigned next(unsigned number, unsigned round) { return 3 * number + round; }

extern "C" __global__ void advance(unsigned* numbers, unsigned round) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  numbers[i] = next(numbers[i], round);
}

struct Arguments {
  unsigned* numbers;
  unsigned round;
};

// A dispatch's kernarg block and completion signal, which are in use until it has completed.
struct InFlight {
  void* kernarg;
  hsa_signal_t done;
};

int main(int, char** argv) {
  Hsa hsa(argv[0]);
  const Kernel kernel = hsa.find_kernel("advance");
  hsa_queue_t* queue = hsa.make_queue();
  unsigned* numbers = hsa.allocate_on_host<unsigned>(length);
  for (int i = 0; i < length; ++i) numbers[i] = i;

  // The host may get this many dispatches ahead of the GPU. A signal of 0 marks a free entry.
  std::vector<InFlight> entries(8);
  for (InFlight& entry : entries) entry = {hsa.allocate_kernarg(kernel), hsa.make_signal(0)};

  const unsigned rounds = 100;
  for (unsigned round = 0; round < rounds; ++round) {
    const InFlight& entry = entries[round % entries.size()];
    wait_for(entry.done);  // The last kernel to use this block may still be reading it.
    write_kernarg(entry.kernarg, kernel, grid, Arguments{numbers, round});
    hsa_signal_store_relaxed(entry.done, 1);

    auto packet = dispatch_packet(kernel, grid, entry.kernarg, entry.done);
    packet.header |= barrier_bit;  // Each round reads what the one before wrote.
    submit(queue, packet);
  }
  for (const InFlight& last : entries) wait_for(last.done);

  bool passed = true;
  for (int i = 0; i < length; ++i) {
    unsigned expected = i;
    for (unsigned round = 0; round < rounds; ++round) expected = next(expected, round);
    passed = passed && numbers[i] == expected;
  }
  const auto packets = static_cast<unsigned>(hsa_queue_load_write_index_relaxed(queue));
  std::printf("%u packets went through %u slots\n", packets, queue->size);
  std::printf("%s\n", passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
