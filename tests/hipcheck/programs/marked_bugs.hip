// Each line that has a bug names its kind. Both compilers must find all of them, and nothing else.
#include <hip/hip_runtime.h>

#include <array>

__constant__ int table[4];
__managed__ int shared_with_host;

__device__ int sum(const int* values, int count) {
  int total = 0;
  for (int i = 0; i < count; ++i) total += values[i];  // bug: bounds
  return total;
}

struct Stack {
  int size = 0;
  int items[4];

  __device__ void push(int item) { items[size++] = item; }  // bug: bounds
};

__global__ void hand_on_array(int* data) {
  const int values[4] = {1, 2, 3, 4};
  data[1] = sum(values, 5 + data[0]);
}

__global__ void overrun_member(int* data) {
  Stack stacks[2];
  for (int i = 0; i < 5 + data[0]; ++i) stacks[0].push(i);
  data[1] = stacks[0].items[data[0]];
}

__global__ void overrun_std_array(int* data) {
  std::array<int, 4> values{};
  values[4 + data[0]] = 1;  // bug: bounds
}

__global__ void write_constant() { table[0] = 1; }  // bug: memory

template <typename T>
__global__ void take_reference(int* data, const T& value) {
  data[1] = value;  // bug: memory
}

__global__ void load_vector(const float4* __restrict__ in, float* out) {
  const float4 vector = in[0];  // bug: memory
  out[1] = vector.y;
}

__global__ void store_vector(int* data) {
  *(int2*)&data[1] = make_int2(1, 2);  // bug: memory
}

__global__ void add_wide(int* data) {
  atomicAdd(reinterpret_cast<unsigned long long*>(data + 1), 1ULL);  // bug: memory
}

namespace lanes {
__device__ int count(unsigned long long mask, int more = 0) { return __popcll(mask) + more; }
}  // namespace lanes

__global__ void count_votes(int* data) {
  const unsigned votes = __ballot(1);     // bug: wave-size
  const int count = __popc(__ballot(1));  // bug: wave-size
  const int bit = 1 << __lane_id();       // bug: wave-size
  const unsigned long long whole = __ballot(1);
  const unsigned low = whole;
  data[1 + threadIdx.x] = votes + count + bit + low + (whole >> 32);
  if (lanes::count(__ballot(1), 1) != lanes::count(__ballot(1)) + 1) data[128] = 0;
}

__global__ void set_managed() { shared_with_host = 1; }

int main() {
  int* data = nullptr;
  hipMalloc(&data, 512);
  hipMemset(data, 0, 512);
  hand_on_array<<<1, 1>>>(data);
  overrun_member<<<1, 1>>>(data);
  overrun_std_array<<<1, 1>>>(data);
  write_constant<<<1, 1>>>();
  take_reference<<<1, 1>>>(data, 1);
  store_vector<<<1, 1>>>(data);
  add_wide<<<1, 1>>>(data);
  count_votes<<<1, 64>>>(data);
  void* const rows = aligned_alloc(16, 48);
  hipMemcpy2D(rows, 16, data, 16, 16, 4, hipMemcpyDeviceToHost);  // bug: bounds
  set_managed<<<1, 1>>>();
  printf("%d\n", shared_with_host);  // bug: sync
  load_vector<<<1, 1>>>(reinterpret_cast<float4*>(data + 2), reinterpret_cast<float*>(data));
  hipFree(data);
}
