// The host API of the CPU runtime, and the parts of it that deal with the operating system.
#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <thread>

#include "tests/platforms/cpu_test_support.hpp"

namespace hipladder {
namespace {

using testing::Each;
using testing::ElementsAre;

std::vector<int> visible_wave_sizes() {
  int count = -1;
  hipGetDeviceCount(&count);
  return tabulate<int>(count, [](unsigned device) {
    hipDeviceProp_t properties{};
    hipGetDeviceProperties(&properties, static_cast<int>(device));
    return properties.warpSize;
  });
}

__constant__ int constants[4];
__managed__ int runs = 0;

__global__ void count_run() { atomicAdd(&runs, 1); }
__global__ void __launch_bounds__(64) store(double* out, double value) { out[threadIdx.x] = value; }
__global__ void store_wave_size(int* out) { out[blockIdx.x] = warpSize; }
__global__ void store_default(int* out, int value = 6) { *out = value; }
__global__ void overloaded(int* out) { *out = 1; }
__global__ void overloaded(double* out) { *out = 2; }

template <typename T, int factor>
__global__ void scale(T* value) {
  *value = (*value + 1) * factor;
}

TEST(Errors, HaveHipsValuesAndNames) {
  const std::pair<int, const char*> known[] = {{0, "hipSuccess"},
                                               {1, "hipErrorInvalidValue"},
                                               {2, "hipErrorOutOfMemory"},
                                               {9, "hipErrorInvalidConfiguration"},
                                               {100, "hipErrorNoDevice"},
                                               {101, "hipErrorInvalidDevice"},
                                               {400, "hipErrorInvalidHandle"},
                                               {702, "hipErrorLaunchTimeOut"},
                                               {719, "hipErrorLaunchFailure"},
                                               {12345, "hipErrorUnknown"}};
  for (const auto& [value, name] : known) {
    EXPECT_STREQ(hipGetErrorName(static_cast<hipError_t>(value)), name);
  }
  EXPECT_STREQ(hipGetErrorString(hipErrorOutOfMemory), "out of memory");
}

TEST(Errors, StayWithTheirThreadUntilRead) {
  EXPECT_EQ(hipSetDevice(9), hipErrorInvalidDevice);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  std::thread([] { EXPECT_EQ(hipGetLastError(), hipSuccess); }).join();
  EXPECT_EQ(hipPeekAtLastError(), hipErrorInvalidDevice);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidDevice);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
}

TEST(Devices, DescribeThemselves) {
  EXPECT_THAT(visible_wave_sizes(), ElementsAre(64, 32));
  hipDeviceProp_t properties{};
  ASSERT_EQ(hipGetDeviceProperties(&properties, 1), hipSuccess);
  EXPECT_STREQ(properties.gcnArchName, "gfx1100");
  EXPECT_EQ(properties.sharedMemPerBlock, 65536);
  EXPECT_EQ(properties.maxThreadsPerBlock, 1024);

  const std::pair<hipDeviceAttribute_t, int> attributes[] = {
      {hipDeviceAttributeWarpSize, 32},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, 65536},
      {hipDeviceAttributeMaxBlockDimZ, 1024},
      {hipDeviceAttributeMaxGridDimX, 0x7fffffff},
      {hipDeviceAttributeMaxGridDimY, 65535}};
  int value = 0;
  for (const auto& [attribute, expected] : attributes) {
    EXPECT_EQ(hipDeviceGetAttribute(&value, attribute, 1), hipSuccess);
    EXPECT_EQ(value, expected);
  }
  expect_error(hipDeviceGetAttribute(&value, static_cast<hipDeviceAttribute_t>(-1), 0),
               hipErrorInvalidValue);
  expect_error(hipGetDeviceProperties(&properties, 2), hipErrorInvalidDevice);
  expect_error(hipSetDevice(-1), hipErrorInvalidDevice);
}

TEST(Devices, FollowHipVisibleDevices) {
  const std::pair<const char*, std::vector<int>> cases[] = {
      {"1", {32}}, {"1,0", {32, 64}}, {"0,0,1", {64, 32}}, {"1,7,0", {32}}, {"-1", {}}, {"", {}}};
  for (const auto& list_and_sizes : cases) {
    in_new_process({{"HIP_VISIBLE_DEVICES", list_and_sizes.first}},
                   [&] { EXPECT_EQ(visible_wave_sizes(), list_and_sizes.second); });
  }
}

TEST(Devices, WithNoneVisibleEverythingSaysSo) {
  in_new_process({{"HIP_VISIBLE_DEVICES", "-1"}}, [] {
    int number = 0;
    void* pointer = nullptr;
    hipStream_t stream = nullptr;
    expect_error(hipGetDeviceCount(&number), hipErrorNoDevice);
    expect_error(hipSetDevice(0), hipErrorNoDevice);
    expect_error(hipMalloc(&pointer, 4), hipErrorNoDevice);
    expect_error(hipStreamCreate(&stream), hipErrorNoDevice);
    hipLaunchKernelGGL(count_run, 1, 1, 0, nullptr);
    EXPECT_EQ(hipGetLastError(), hipErrorNoDevice);
  });
}

TEST(Devices, AreChosenPerHostThreadAndSharedSafely) {
  const auto use_device = [](int device) {
    int current = -1;
    hipGetDevice(&current);
    EXPECT_EQ(current, 0);
    hipSetDevice(device);
    for (int round = 0; round < 200; ++round) {
      const DeviceArray<int> sizes(16);
      hipStream_t stream = nullptr;
      hipStreamCreate(&stream);
      hipLaunchKernelGGL(store_wave_size, 16, 1, 0, stream, sizes.data());
      EXPECT_THAT(sizes.read(), Each(device == 0 ? 64 : 32));
      EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
    }
  };
  std::vector<std::thread> threads;
  for (const int device : {1, 0, 1, 0}) threads.emplace_back(use_device, device);
  for (std::thread& thread : threads) thread.join();
}

TEST(Memory, IsAlignedAndFreedOnlyOnceByTheMatchingCall) {
  char* device = nullptr;
  char* host = nullptr;
  ASSERT_EQ(hipMalloc(&device, 3), hipSuccess);
  ASSERT_EQ(hipHostMalloc(&host, 3), hipSuccess);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(device) % 256, 0);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(host) % 256, 0);
  expect_error(hipFree(device + 1), hipErrorInvalidValue);
  expect_error(hipHostFree(device), hipErrorInvalidValue);
  EXPECT_EQ(hipFree(device), hipSuccess);
  EXPECT_EQ(hipHostFree(host), hipSuccess);
  expect_error(hipFree(device), hipErrorInvalidValue);

  EXPECT_EQ(hipMalloc(&device, 0), hipSuccess);
  EXPECT_EQ(device, nullptr);
  EXPECT_EQ(hipFree(nullptr), hipSuccess);
  expect_error(hipMalloc(nullptr, 4), hipErrorInvalidValue);
  expect_error(hipMalloc(&device, SIZE_MAX), hipErrorOutOfMemory);
}

TEST(Memory, IsCapped) {
  in_new_process({{"HIPLADDER_CPU_MEMORY_MB", "3"}}, [] {
    void* first = nullptr;
    void* second = &first;
    std::size_t free = 0;
    std::size_t total = 0;
    EXPECT_EQ(hipMallocManaged(&first, 2 << 20), hipSuccess);
    hipMemGetInfo(&free, &total);
    EXPECT_EQ(free, 1 << 20);
    EXPECT_EQ(total, 3 << 20);
    expect_error(hipMalloc(&second, free + 1), hipErrorOutOfMemory);
    EXPECT_EQ(second, nullptr);
    hipFree(first);
    EXPECT_EQ(hipMalloc(&second, total), hipSuccess);
  });
}

TEST(Memory, ACapThatIsNoNumberIsIgnoredWithAWarning) {
  const auto allocate = [] {
    void* pointer = nullptr;
    EXPECT_EQ(hipMalloc(&pointer, 2 << 20), hipSuccess);
  };
  in_new_process({{"HIPLADDER_CPU_MEMORY_MB", "1G"}}, allocate,
                 "ignoring HIPLADDER_CPU_MEMORY_MB=1G");
}

TEST(Memory, CopiesAndFillsStayInsideAnAllocation) {
  const DeviceArray<char> array(6);
  char* const bytes = array.data();
  char host[8] = "abcdefg";
  EXPECT_EQ(hipMemcpy(bytes, host, 2, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(hipMemcpyAsync(bytes + 2, bytes, 2, hipMemcpyDeviceToDevice), hipSuccess);
  EXPECT_EQ(hipMemsetAsync(bytes + 4, 0x100 + 'z', 2), hipSuccess);
  EXPECT_EQ(hipMemcpy(nullptr, nullptr, 0, hipMemcpyDefault), hipSuccess);

  expect_error(hipMemcpy(bytes + 1, host, 6, hipMemcpyHostToDevice), hipErrorInvalidValue);
  expect_error(hipMemcpy(host, bytes, 7, hipMemcpyDeviceToHost), hipErrorInvalidValue);
  expect_error(hipMemcpy(nullptr, bytes, 1, hipMemcpyDeviceToHost), hipErrorInvalidValue);
  expect_error(hipMemcpy(host, bytes, 1, static_cast<hipMemcpyKind>(9)),
               hipErrorInvalidMemcpyDirection);
  expect_error(hipMemset(bytes + 4, 0, 3), hipErrorInvalidValue);
  expect_error(hipMemset(host, 0, 1), hipErrorInvalidValue);
  EXPECT_THAT(array.read(), ElementsAre('a', 'b', 'a', 'b', 'z', 'z'));
}

TEST(Memory, SymbolsAreCopiedAtAnOffset) {
  const int values[] = {7, 8};
  int back[3] = {};
  EXPECT_EQ(hipMemcpyToSymbol(HIP_SYMBOL(constants), values, 8, 8), hipSuccess);
  EXPECT_EQ(hipMemcpyFromSymbol(back, HIP_SYMBOL(constants), 12, 4), hipSuccess);
  EXPECT_THAT(back, ElementsAre(0, 7, 8));
  expect_error(hipMemcpyToSymbol(constants, values, 8, 12), hipErrorInvalidValue);
  expect_error(hipMemcpyFromSymbol(back, constants, 4, 20), hipErrorInvalidValue);
}

TEST(Memory, PitchedRowsLeaveTheirPaddingAlone) {
  char* rows = nullptr;
  std::size_t pitch = 0;
  ASSERT_EQ(hipMallocPitch(&rows, &pitch, 3, 2), hipSuccess);
  EXPECT_EQ(pitch, 256);
  hipMemset(rows, '.', 2 * pitch);
  EXPECT_EQ(hipMemcpy2D(rows, pitch, "abcdef", 3, 3, 2, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(hipMemset2D(rows, pitch, '-', 1, 2), hipSuccess);
  std::string back(8, ' ');
  hipMemcpy2D(back.data(), 4, rows, pitch, 4, 2, hipMemcpyDeviceToHost);
  EXPECT_EQ(back, "-bc.-ef.");
  expect_error(hipMemset2D(rows, 2, 0, 3, 1), hipErrorInvalidValue);
  hipFree(rows);
}

TEST(Devices, ArePeersOfEachOtherOnly) {
  int can_access = -1;
  EXPECT_EQ(hipDeviceCanAccessPeer(&can_access, 0, 1), hipSuccess);
  EXPECT_EQ(can_access, 1);
  EXPECT_EQ(hipDeviceEnablePeerAccess(1, 0), hipSuccess);
  expect_error(hipDeviceEnablePeerAccess(1, 0), hipErrorPeerAccessAlreadyEnabled);
  EXPECT_EQ(hipDeviceDisablePeerAccess(1), hipSuccess);
  expect_error(hipDeviceDisablePeerAccess(1), hipErrorPeerAccessNotEnabled);
  expect_error(hipDeviceEnablePeerAccess(0, 0), hipErrorInvalidDevice);
  expect_error(hipDeviceCanAccessPeer(&can_access, 0, 2), hipErrorInvalidDevice);
}

TEST(Launch, TakesAKernelInEveryForm) {
  const DeviceArray<int> value(1);
  hipLaunchKernelGGL(overloaded, 1, 1, 0, nullptr, value.data());
  EXPECT_EQ(value.read()[0], 1);
  hipLaunchKernelGGL(store_default, 1, 1, 0, nullptr, value.data());
  hipLaunchKernelGGL((scale<int, 2>), 1, 1, 0, nullptr, value.data());
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<int, 3>), 1, 1, 0, nullptr, value.data());
  const auto pointer = &scale<int, 5>;
  hipLaunchKernelGGL(pointer, 1, 1, 0, nullptr, value.data());
  EXPECT_EQ(value.read()[0], (((6 + 1) * 2 + 1) * 3 + 1) * 5);

  void (*const other_overload)(double*) = overloaded;
  const DeviceArray<double> real(1);
  hipLaunchKernelGGL(other_overload, 1, 1, 0, nullptr, real.data());
  EXPECT_EQ(real.read()[0], 2);
}

TEST(Launch, EvaluatesAndConvertsEverythingOnce) {
  struct CountsConversions {
    int* conversions;
    operator double() const { return ++*conversions; }
  };
  int conversions = 0;
  int choices = 0;
  const auto choose_kernel = [&] {
    ++choices;
    return store;
  };
  const DeviceArray<double> values(64);
  hipLaunchKernelGGL(store, 1, 64, 0, nullptr, values.data(), CountsConversions{&conversions});
  EXPECT_THAT(values.read(), Each(1));
  hipLaunchKernelGGL(choose_kernel(), 1, 64, 0, nullptr, values.data(),
                     CountsConversions{&conversions});
  EXPECT_THAT(values.read(), Each(2));
  EXPECT_EQ(choices, 1);
}

TEST(Launch, PastALimitRunsNothing) {
  const auto launch = [](dim3 grid, dim3 block, std::size_t shared_bytes = 0) {
    hipLaunchKernelGGL(count_run, grid, block, shared_bytes, nullptr);
    return hipGetLastError();
  };
  runs = 0;
  const std::pair<dim3, dim3> bad_shapes[] = {
      {0, 1},          {{1, 1, 0}, 1},   {1, {1, 0}},
      {1, 1025},       {1, {32, 11, 3}}, {1, {65536, 65536, 1}},
      {{1, 65536}, 1}, {1U << 31, 1},    {1U << 22, 1024}};
  for (const auto& [grid, block] : bad_shapes) {
    EXPECT_EQ(launch(grid, block), hipErrorInvalidConfiguration);
  }
  EXPECT_EQ(launch(1, 1, 65537), hipErrorInvalidValue);
  EXPECT_EQ(runs, 0);

  EXPECT_EQ(launch(1, {1, 1, 1024}, 65536), hipSuccess);
  EXPECT_EQ(launch({1, 65535}, 1), hipSuccess);
  EXPECT_EQ(runs, 1024 + 65535);
}

TEST(Launch, SharedMemoryRequestsAreChecked) {
  const auto* kernel = reinterpret_cast<const void*>(count_run);
  const auto attribute = hipFuncAttributeMaxDynamicSharedMemorySize;
  EXPECT_EQ(hipFuncSetAttribute(kernel, attribute, 65536), hipSuccess);
  expect_error(hipFuncSetAttribute(kernel, attribute, 65537), hipErrorInvalidValue);
  expect_error(hipFuncSetAttribute(nullptr, attribute, 0), hipErrorInvalidDeviceFunction);
}

TEST(Streams, KeepTheirDeviceAndDieWhenDestroyed) {
  hipStream_t stream = nullptr;
  hipSetDevice(1);
  ASSERT_EQ(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), hipSuccess);
  hipSetDevice(0);
  const DeviceArray<int> size(1);
  hipLaunchKernelGGL(store_wave_size, 1, 1, 0, stream, size.data());
  EXPECT_EQ(hipStreamSynchronize(stream), hipSuccess);
  EXPECT_EQ(hipStreamQuery(stream), hipSuccess);
  EXPECT_EQ(size.read()[0], 32);

  EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
  expect_error(hipStreamSynchronize(stream), hipErrorContextIsDestroyed);
  expect_error(hipMemsetAsync(size.data(), 0, 4, stream), hipErrorContextIsDestroyed);
  hipLaunchKernelGGL(count_run, 1, 1, 0, stream);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidValue);
  expect_error(hipStreamDestroy(nullptr), hipErrorInvalidHandle);
  expect_error(hipStreamCreateWithFlags(&stream, 8), hipErrorInvalidValue);
}

TEST(Events, SpanTheWorkBetweenThem) {
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  hipEventCreate(&start);
  hipEventCreate(&stop);
  float milliseconds = 0;
  hipEventRecord(start);
  expect_error(hipEventElapsedTime(&milliseconds, start, stop), hipErrorInvalidHandle);

  run(1, 1, [] {
    for (const long long begun = clock64(); clock64() - begun < 3'000'000;) continue;
  });
  hipEventRecord(stop);
  EXPECT_EQ(hipStreamWaitEvent(nullptr, stop), hipSuccess);
  EXPECT_EQ(hipEventSynchronize(stop), hipSuccess);
  EXPECT_EQ(hipEventElapsedTime(&milliseconds, start, stop), hipSuccess);
  EXPECT_GE(milliseconds, 3);  // However busy the machine is, that wait is never shorter.

  EXPECT_EQ(hipEventDestroy(start), hipSuccess);
  EXPECT_EQ(hipEventDestroy(stop), hipSuccess);
  expect_error(hipEventQuery(stop), hipErrorInvalidHandle);
}

TEST(Events, KeepTheirDeviceAndTheirFlags) {
  hipEvent_t event = nullptr;
  ASSERT_EQ(hipEventCreateWithFlags(&event, hipEventDisableTiming), hipSuccess);
  EXPECT_EQ(hipEventRecord(event), hipSuccess);
  float milliseconds = 0;
  expect_error(hipEventElapsedTime(&milliseconds, event, event), hipErrorInvalidHandle);
  hipSetDevice(1);
  expect_error(hipEventRecord(event), hipErrorInvalidHandle);
  hipSetDevice(0);
  hipEventDestroy(event);
}

}  // namespace
}  // namespace hipladder
