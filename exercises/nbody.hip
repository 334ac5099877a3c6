// Make it fast. For each point on a plane, this kernel counts the points within `reach` of it, the
// point itself among them. Every wave reads every point from global memory. Let a block load them
// into shared memory, one tile at a time. The last tile is not full.
//
//   ./run hipcheck exercises/nbody.hip --max-transactions 1000
#include "exercise.hpp"

constexpr int reach = 200;
constexpr int block = 128;

__host__ __device__ bool is_near(int dx, int dy) { return dx * dx + dy * dy <= reach * reach; }

__global__ void count_near(const int* xs, const int* ys, int* counts, int points) {
  const int i = blockIdx.x * block + threadIdx.x;
  if (i >= points) return;
  const int x = xs[i];
  const int y = ys[i];

  int count = 0;
  for (int j = 0; j < points; ++j) count += is_near(xs[j] - x, ys[j] - y) ? 1 : 0;
  counts[i] = count;
}

void count_on_gpu(const int* xs, const int* ys, int* counts, int points) {
  count_near<<<(points + block - 1) / block, block>>>(xs, ys, counts, points);
}

int main() {
  const int points = 700;
  const Numbers xs = random_numbers(points, 1000);
  const Numbers ys = random_numbers(points, 1000);
  Numbers expected(points);
  for (int i = 0; i < points; ++i) {
    for (int j = 0; j < points; ++j) expected[i] += is_near(xs[j] - xs[i], ys[j] - ys[i]) ? 1 : 0;
  }

  const OnDevice device_xs(xs), device_ys(ys), counts(Numbers(points, -1));
  count_on_gpu(device_xs.data(), device_ys.data(), counts.data(), points);
  return counts.compare_with(expected);
}
