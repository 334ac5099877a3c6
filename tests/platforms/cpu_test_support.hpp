#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <array>
#include <cstdlib>
#include <initializer_list>
#include <iostream>
#include <utility>

#include "tests/support/device_array.hpp"

namespace hipladder {

/// clang 19 lets no kernel deduce a std::array's type.
template <typename T, typename... More>
constexpr std::array<T, 1 + sizeof...(More)> array_of(T first, More... more) {
  return {first, more...};
}

template <typename T, typename Body>
__global__ void store_results(T* results, Body body) {
  results[blockIdx.x * blockDim.x + threadIdx.x] = body();
}

/// What `body` returns in each thread of a one-dimensional launch.
template <typename Body>
auto results_of(unsigned blocks, unsigned threads, Body body, std::size_t shared_bytes = 0) {
  const DeviceArray<decltype(body())> results(blocks * threads);
  hipLaunchKernelGGL(store_results, blocks, threads, shared_bytes, nullptr, results.data(), body);
  return results.read();
}

template <typename Body>
__global__ void call(Body body) {
  body();
}

template <typename Body>
hipError_t run(dim3 grid, dim3 block, Body body) {
  hipLaunchKernelGGL(call, grid, block, 0, nullptr, body);
  return hipDeviceSynchronize();
}

/// Checks that a call failed, and that it left the same error for hipGetLastError.
inline void expect_error(hipError_t returned, hipError_t expected) {
  EXPECT_EQ(returned, expected) << hipGetErrorName(returned);
  EXPECT_EQ(hipGetLastError(), expected);
}

using Environment = std::initializer_list<std::pair<const char*, const char*>>;

/// Runs `body` in a new process, because the runtime reads its environment once. Its expectations
/// must hold, and its standard error must match `message`.
template <typename Body>
void in_new_process(Environment environment, Body body, const char* message = "") {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const auto child = [&] {
    for (const auto& [name, value] : environment) setenv(name, value, 1);
    body();
    const auto& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
    std::exit(result.Failed() ? 1 : 0);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), message);
}

}  // namespace hipladder
