// Make it fast. Heat spreads along a rod, whose surroundings stay at zero, with a launch for each
// of eight steps. Make all eight in one launch: a block loads its cells with a halo into shared
// memory, steps them there, and stores only the cells that are still right.
//
//   ./run hipcheck exercises/heat.hip --max-transactions 1000
#include <utility>

#include "exercise.hpp"

constexpr int steps = 8;
constexpr int block = 256;

__host__ __device__ int stepped(int west, int centre, int east) {
  return (west + 2 * centre + east) / 4;
}

__global__ void step_rod(const int* now, int* next, int length) {
  const int i = blockIdx.x * block + threadIdx.x;
  if (i >= length) return;
  next[i] = stepped(i > 0 ? now[i - 1] : 0, now[i], i + 1 < length ? now[i + 1] : 0);
}

// The result goes into `result`. Both `start` and `result` may be overwritten on the way.
void spread_heat(int* start, int* result, int length) {
  int* now = start;
  int* next = result;
  for (int step = 0; step < steps; ++step) {
    step_rod<<<(length + block - 1) / block, block>>>(now, next, length);
    std::swap(now, next);
  }
  require(hipMemcpy(result, now, length * sizeof(int), hipMemcpyDeviceToDevice));
}

int main() {
  const int length = 4000;
  const Numbers start = random_numbers(length, 10000);
  Numbers expected = start;
  for (int step = 0; step < steps; ++step) {
    const Numbers now = expected;
    for (int i = 0; i < length; ++i) {
      expected[i] = stepped(i > 0 ? now[i - 1] : 0, now[i], i + 1 < length ? now[i + 1] : 0);
    }
  }

  const OnDevice device_start(start), result(Numbers(length, -1));
  spread_heat(device_start.data(), result.data(), length);
  return result.compare_with(expected);
}
