// Find two missing dependencies in a pipeline. The GPU has room for only two chunks of queries, so
// the chunks take turns in two buffers, where the kernel replaces each query by its answer. Mend
// search_in_chunks with signals alone: the host must not wait before it has submitted every chunk.
// The answers can be right while a dependency is missing, so go by hipcheck's verdict.
//
//   ./run hipcheck exercises/binary_search_hsa.hip
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include "hsa_exercise.hpp"

constexpr int table_length = 100;
constexpr int chunks = 6;
constexpr int chunk_length = 256;
constexpr Grid grid{chunk_length / 128, 128};

extern "C" __global__ void search(const int* table, int* buffer) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int query = buffer[i];
  int low = 0, high = table_length;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (table[middle] < query) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  buffer[i] = low;
}

struct Arguments {
  const int* table;
  int* buffer;
};

void search_in_chunks(Hsa& hsa, const int* table, const int* queries, int* answers) {
  const Kernel kernel = hsa.find_kernel("search");
  hsa_queue_t* queue = hsa.make_queue();
  int* buffers[] = {hsa.allocate_on_gpu<int>(chunk_length), hsa.allocate_on_gpu<int>(chunk_length)};
  const size_t bytes = chunk_length * sizeof(int);
  hsa_signal_t copied_in[chunks], searched[chunks], copied_out[chunks];

  for (int chunk = 0; chunk < chunks; ++chunk) {
    copied_in[chunk] = hsa.make_signal(1);
    searched[chunk] = hsa.make_signal(1);
    copied_out[chunk] = hsa.make_signal(1);
    const int first = chunk * chunk_length;
    int* buffer = buffers[chunk % 2];

    require(hsa_amd_memory_async_copy(buffer, hsa.gpu(), queries + first, hsa.cpu(), bytes, 0,
                                      nullptr, copied_in[chunk]));

    void* kernarg = hsa.allocate_kernarg(kernel);
    write_kernarg(kernarg, kernel, grid, Arguments{table, buffer});
    submit(queue, dispatch_packet(kernel, grid, kernarg, searched[chunk]));

    require(hsa_amd_memory_async_copy(answers + first, hsa.cpu(), buffer, hsa.gpu(), bytes, 1,
                                      &searched[chunk], copied_out[chunk]));
  }
  for (const hsa_signal_t signal : copied_out) wait_for(signal);
}

// There is nothing to mend below this line.

int main(int, char** argv) {
  Hsa hsa(argv[0]);
  Numbers table = random_numbers(table_length, 150);
  std::sort(table.begin(), table.end());
  const Numbers queries = random_numbers(chunks * chunk_length, 160);
  int* answers = hsa.allocate_on_host<int>(queries.size());
  search_in_chunks(hsa, on_host(hsa, table), on_host(hsa, queries), answers);

  Numbers expected;
  for (const int query : queries) {
    const auto place = std::lower_bound(table.begin(), table.end(), query);
    expected.push_back(static_cast<int>(place - table.begin()));
  }
  return compare(answers, expected);
}
