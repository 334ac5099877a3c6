// What a GPU could not run, or the CPU device could not run rightly, is a compiler's error.
#include "tests/hipcc-cpu/fixture.hpp"

namespace hipladder {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Refusal : public HipccCpu {
 protected:
  static std::string compile_command(const std::string& source) {
    put("a.hip", "#include <hip/hip_runtime.h>\n" + source);
    return "hipcc-cpu --gpu gfx942 -c a.hip";
  }

  /// The first line that the compiler prints, which must say it all.
  static std::string error_of(const std::string& source) {
    const Outcome outcome = run_command(compile_command(source));
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_FALSE(std::filesystem::exists("a.o"));
    return outcome.err.substr(0, outcome.err.find('\n'));
  }
};

std::string with_shared_bytes(int bytes) {
  return "__global__ void tiled(char* p) { __shared__ char a[32768], b[" +
         std::to_string(bytes - 32768) + "]; a[p[0]] = b[p[1]] = 1; p[2] = a[p[3]] + b[p[4]]; }\n";
}

std::string with_frame_bytes(int bytes) {
  return "__global__ void deep(char* p) { char a[" + std::to_string(bytes) +
         "]; a[p[0]] = 1; p[1] = a[p[2]]; }\n";
}

std::string with_argument_bytes(int bytes) {
  return "struct Big { char a[" + std::to_string(bytes - 8) +
         "]; }; __global__ void laden(char* p, Big big) { *p = big.a[5]; }\n";
}

TEST_F(Refusal, NoneAtTheLimits) {
  output_of(compile_command(with_shared_bytes(65536) + with_frame_bytes(131056) +
                            with_argument_bytes(32764)));
}

TEST_F(Refusal, TooMuchSharedMemory) {
  EXPECT_THAT(error_of(with_shared_bytes(65536 + 16)),
              AllOf(HasSubstr("kernel tiled"), HasSubstr("65552 bytes"), HasSubstr("LDS")));
}

TEST_F(Refusal, TooLargeAFrame) {
  EXPECT_THAT(error_of(with_frame_bytes(131057)),
              AllOf(HasSubstr("kernel deep"), HasSubstr("frame"), HasSubstr("131056")));
}

TEST_F(Refusal, TooManyBytesOfArguments) {
  EXPECT_THAT(error_of(with_argument_bytes(32765)),
              AllOf(HasSubstr("kernel laden"), HasSubstr("32765 bytes of arguments")));
}

TEST_F(Refusal, AnInstructionThatTheCpuDeviceLacks) {
  EXPECT_THAT(error_of("__global__ void signal() { __builtin_amdgcn_s_sendmsg(1, 0); }"),
              AllOf(HasSubstr("kernel signal"), HasSubstr("'s.sendmsg'")));
}

TEST_F(Refusal, InlineAssembly) {
  EXPECT_THAT(error_of(R"(__global__ void raw(int* p) { asm("v_mov_b32 %0, 1" : "=v"(*p)); })"),
              AllOf(HasSubstr("kernel raw"), HasSubstr("assembly"), HasSubstr("v_mov_b32")));
}

TEST_F(Refusal, ABarrierUnderRecursion) {
  EXPECT_THAT(error_of(R"(
    __device__ void meet() { __syncthreads(); }
    __device__ void descend(int n) { if (n > 0) { descend(n - 1); meet(); } }
    __global__ void start(int n) { descend(n); })"),
              AllOf(HasSubstr("function descend"), HasSubstr("recursive"), HasSubstr("barrier")));
}

TEST_F(Refusal, AShuffleUnderAnIndirectCall) {
  EXPECT_THAT(error_of(R"(
    __device__ int swapped(int x) { return __shfl_xor(x, 1); }
    __device__ int (*chosen)(int) = swapped;
    __global__ void start(int* p) { *p = chosen(*p); })"),
              AllOf(HasSubstr("function swapped"), HasSubstr("through a pointer"),
                    HasSubstr("wave operation")));
}

TEST_F(Refusal, ADeviceFunctionOfAnotherFile) {
  EXPECT_THAT(
      error_of(bytes_of("library/device_user.hip")),
      AllOf(HasSubstr("kernel print_ninefold"), HasSubstr("triple(int)"), HasSubstr("-fgpu-rdc")));
}

}  // namespace
}  // namespace hipladder
