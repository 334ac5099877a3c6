// One stream uploads an array while another computes a second. An event joins the two.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define HIP_CHECK(call) check(call, __LINE__)

void check(hipError_t status, int line) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "line %d: %s\n", line, hipGetErrorString(status));
  std::exit(1);
}

constexpr int length = 1024;

__global__ void write_squares(int* squares) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  squares[i] = i * i;
}

__global__ void add(int* sums, const int* terms) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[i] += terms[i];
}

int main() {
  const size_t bytes = length * sizeof(int);
  int* pinned = nullptr;
  int* device_terms = nullptr;
  int* device_sums = nullptr;
  HIP_CHECK(hipHostMalloc(&pinned, bytes));
  HIP_CHECK(hipMalloc(&device_terms, bytes));
  HIP_CHECK(hipMalloc(&device_sums, bytes));
  for (int i = 0; i < length; ++i) pinned[i] = 2 * i + 1;

  hipStream_t upload = nullptr, compute = nullptr;
  hipEvent_t uploaded = nullptr;
  HIP_CHECK(hipStreamCreateWithFlags(&upload, hipStreamNonBlocking));
  HIP_CHECK(hipStreamCreateWithFlags(&compute, hipStreamNonBlocking));
  HIP_CHECK(hipEventCreateWithFlags(&uploaded, hipEventDisableTiming));

  // 1. The copy and the first kernel share no memory, so they may run at the same time.
  HIP_CHECK(hipMemcpyAsync(device_terms, pinned, bytes, hipMemcpyHostToDevice, upload));
  HIP_CHECK(hipEventRecord(uploaded, upload));
  write_squares<<<length / 256, 256, 0, compute>>>(device_sums);
  HIP_CHECK(hipGetLastError());

  // 2. The second kernel needs the results of both.
  HIP_CHECK(hipStreamWaitEvent(compute, uploaded, 0));
  add<<<length / 256, 256, 0, compute>>>(device_sums, device_terms);
  HIP_CHECK(hipGetLastError());
  HIP_CHECK(hipMemcpyAsync(pinned, device_sums, bytes, hipMemcpyDeviceToHost, compute));

  // 3. The host waits only once.
  HIP_CHECK(hipStreamSynchronize(compute));
  bool passed = true;
  for (int i = 0; i < length; ++i) passed = passed && pinned[i] == (i + 1) * (i + 1);
  std::printf("the last sum is %d\n%s\n", pinned[length - 1], passed ? "PASSED!" : "FAILED");

  HIP_CHECK(hipEventDestroy(uploaded));
  HIP_CHECK(hipStreamDestroy(upload));
  HIP_CHECK(hipStreamDestroy(compute));
  HIP_CHECK(hipFree(device_terms));
  HIP_CHECK(hipFree(device_sums));
  HIP_CHECK(hipHostFree(pinned));
  return passed ? 0 : 1;
}
