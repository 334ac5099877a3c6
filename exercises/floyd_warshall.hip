// Find the bugs. To save launches, this program's kernel loops over k itself. It has two races.
// One needs only a change to the kernel. For the other, change the launches too.
//
//   ./run hipcheck exercises/floyd_warshall.hip
#include <algorithm>

#include "exercise.hpp"

// A block has one row of the matrix, and a thread has one distance.
__global__ void relax(int* distances, int nodes) {
  const int i = blockIdx.x;
  const int j = threadIdx.x;
  for (int k = 0; k < nodes; ++k) {
    const int through_k = distances[i * nodes + k] + distances[k * nodes + j];
    distances[i * nodes + j] = min(distances[i * nodes + j], through_k);
    __syncthreads();
  }
}

void shorten(int* distances, int nodes) { relax<<<nodes, nodes>>>(distances, nodes); }

int main() {
  const int nodes = 40;
  Numbers edges = random_numbers(nodes * nodes, 1000);
  for (int i = 0; i < nodes; ++i) edges[i * nodes + i] = 0;
  Numbers expected = edges;
  for (int k = 0; k < nodes; ++k) {
    for (int i = 0; i < nodes; ++i) {
      for (int j = 0; j < nodes; ++j) {
        int& best = expected[i * nodes + j];
        best = std::min(best, expected[i * nodes + k] + expected[k * nodes + j]);
      }
    }
  }

  const OnDevice distances(edges);
  shorten(distances.data(), nodes);
  return distances.compare_with(expected);
}
