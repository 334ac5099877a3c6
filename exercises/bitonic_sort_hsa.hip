// Find two bugs in a launcher. `dispatch` turns a launch into a kernarg block and a packet, and
// puts the packet in an HSA queue. Mend `append` and `dispatch`, so that they would serve any
// kernel. All else is right.
//
//   ./run hipcheck exercises/bitonic_sort_hsa.hip --max-transactions 50000
#include <hsa/hsa.h>

#include "hsa_exercise.hpp"

using Bytes = std::vector<unsigned char>;

/// Adds one argument to the bytes of a kernarg block.
template <typename Argument>
void append(Bytes& bytes, Argument argument) {
  const std::size_t offset = bytes.size();
  bytes.resize(offset + sizeof(Argument));
  std::memcpy(&bytes[offset], &argument, sizeof(Argument));
}

/// Does what kernel<<<grid.blocks, grid.threads>>>(arguments...) does, and takes 1 from `pending`
/// when the kernel has ended.
template <typename... Arguments>
void dispatch(Hsa& hsa, hsa_queue_t* queue, hsa_signal_t pending, const Kernel& kernel, Grid grid,
              Arguments... arguments) {
  Bytes bytes;
  (append(bytes, arguments), ...);
  append(bytes, hidden_arguments(grid));
  bytes.resize(kernel.kernarg_bytes);  // Room for the hidden arguments, if there are any.
  void* kernarg = hsa.allocate_kernarg(kernel);
  std::memcpy(kernarg, bytes.data(), bytes.size());

  hsa_kernel_dispatch_packet_t packet{};
  packet.header = header_of(HSA_PACKET_TYPE_KERNEL_DISPATCH) | barrier_bit;
  packet.setup = 1 << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS;
  packet.workgroup_size_x = grid.threads;
  packet.grid_size_x = grid.blocks;
  packet.workgroup_size_y = packet.workgroup_size_z = 1;
  packet.grid_size_y = packet.grid_size_z = 1;
  packet.kernel_object = kernel.object;
  packet.group_segment_size = kernel.group_bytes;
  packet.private_segment_size = kernel.private_bytes;
  packet.kernarg_address = kernarg;
  packet.completion_signal = pending;

  hsa_signal_add_relaxed(pending, 1);
  submit(queue, packet);
}

// There is nothing to mend below this line.

extern "C" __global__ void stage_pass(int* keys, bool increasing, unsigned stage,
                                      std::size_t distance) {
  const std::size_t item = blockIdx.x * blockDim.x + threadIdx.x;
  const std::size_t left = item / distance * 2 * distance + item % distance;
  const bool rises = increasing != ((item >> stage) % 2 == 1);
  const int a = keys[left];
  const int b = keys[left + distance];
  keys[left] = rises ? min(a, b) : max(a, b);
  keys[left + distance] = rises ? max(a, b) : min(a, b);
}

int main(int, char** argv) {
  const unsigned stages = 11, length = 1 << stages, threads = 128;
  const Grid grid{length / 2 / threads, threads};
  Hsa hsa(argv[0]);
  Numbers numbers = random_numbers(length, 60000);
  int* keys = on_host(hsa, numbers);

  const Kernel kernel = hsa.find_kernel("stage_pass");
  hsa_queue_t* queue = hsa.make_queue(128);  // A slot for each of the 66 passes.
  const hsa_signal_t pending = hsa.make_signal(0);
  for (unsigned stage = 0; stage < stages; ++stage) {
    for (std::size_t distance = std::size_t{1} << stage; distance > 0; distance /= 2) {
      dispatch(hsa, queue, pending, kernel, grid, keys, true, stage, distance);
    }
  }
  wait_for(pending);

  std::sort(numbers.begin(), numbers.end());
  return compare(keys, numbers);
}
