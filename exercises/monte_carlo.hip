// Find the bug. Each walker takes `steps` steps, to the left or right as a coin falls. The coin is
// `scrambled` of a counter, and walker w is meant to use the counters from w * steps on. The
// program is right when the grid has a thread for each walker. It must be right with any grid, so
// mend the kernel.
//
//   ./run hipcheck exercises/monte_carlo.hip
#include "exercise.hpp"

constexpr int steps = 20;

__host__ __device__ unsigned scrambled(unsigned counter) {
  for (int round = 0; round < 3; ++round) counter = (counter ^ (counter >> 15)) * 0x9E3779B9U + 1;
  return counter;
}

__host__ __device__ int coin(unsigned counter) { return scrambled(counter) >> 31 == 0 ? -1 : 1; }

__global__ void walk(int* places, int walkers) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned counter = thread * steps;
  for (int walker = thread; walker < walkers; walker += gridDim.x * blockDim.x) {
    int place = places[walker];
    for (int step = 0; step < steps; ++step) place += coin(counter++);
    places[walker] = place;
  }
}

int main() {
  const int walkers = 1000;
  const Numbers starts = random_numbers(walkers, 100);
  Numbers expected = starts;
  for (int i = 0; i < walkers * steps; ++i) expected[i / steps] += coin(i);

  const OnDevice places(starts);
  walk<<<3, 64>>>(places.data(), walkers);  // Leave this grid as it is.
  return places.compare_with(expected);
}
