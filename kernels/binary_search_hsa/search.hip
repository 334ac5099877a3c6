// The kernel of all three rungs. The build compiles this file to a code object for each GPU.
#include "kernels/grid.hpp"

/// A thread for each query. Its answer is the index of the first key that is not less than the
/// query, or `table_length` if there is no such key.
extern "C" __global__ void search(const unsigned* table, unsigned table_length,
                                  const unsigned* queries, unsigned* answers, std::size_t count) {
  const std::size_t i = hipladder::global_index();
  if (i >= count) return;

  const unsigned query = queries[i];
  unsigned low = 0;              // Every key before `low` is less than the query,
  unsigned high = table_length;  // and no key from `high` on is.
  while (low < high) {
    const unsigned middle = low + (high - low) / 2;
    if (table[middle] < query) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  answers[i] = low;
}
