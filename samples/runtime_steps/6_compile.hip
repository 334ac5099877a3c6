// Writes a kernel for one polynomial, compiles it while the program runs, and launches it.
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define HIP_CHECK(call) check(call, __LINE__)

void check(hipError_t status, int line) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "line %d: %s\n", line, hipGetErrorString(status));
  std::exit(1);
}

// hipRTC has its own type of error, so HIP_CHECK needs a second overload.
void check(hiprtcResult status, int line) {
  if (status == HIPRTC_SUCCESS) return;
  std::fprintf(stderr, "line %d: %s\n", line, hiprtcGetErrorString(status));
  std::exit(1);
}

// The coefficients, from the highest power down, become constants in the kernel's source.
std::string source_for(const std::vector<int>& coefficients) {
  std::string source = R"(extern "C" __global__ void evaluate(int* values, int length) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= length) return;
  int y = 0;
)";
  for (const int term : coefficients) source += "  y = y * x + " + std::to_string(term) + ";\n";
  return source + "  values[x] = y;\n}\n";
}

// Returns a code object for the current device.
std::vector<char> compile(const std::string& source) {
  hiprtcProgram program = nullptr;
  HIP_CHECK(hiprtcCreateProgram(&program, source.c_str(), "evaluate.hip", 0, nullptr, nullptr));
  const hiprtcResult status = hiprtcCompileProgram(program, 0, nullptr);
  size_t bytes = 0;
  if (status != HIPRTC_SUCCESS) {  // The compiler's messages are in the log.
    HIP_CHECK(hiprtcGetProgramLogSize(program, &bytes));
    std::vector<char> log(bytes + 1);
    HIP_CHECK(hiprtcGetProgramLog(program, log.data()));
    std::fputs(log.data(), stderr);
  }
  HIP_CHECK(status);

  HIP_CHECK(hiprtcGetCodeSize(program, &bytes));
  std::vector<char> code(bytes);
  HIP_CHECK(hiprtcGetCode(program, code.data()));
  HIP_CHECK(hiprtcDestroyProgram(&program));
  return code;
}

int main() {
  const std::string source = source_for({3, 0, 7});
  std::fputs(source.c_str(), stdout);
  const std::vector<char> code = compile(source);

  hipModule_t module = nullptr;
  hipFunction_t evaluate = nullptr;
  HIP_CHECK(hipModuleLoadData(&module, code.data()));
  HIP_CHECK(hipModuleGetFunction(&evaluate, module, "evaluate"));

  int length = 1000;
  const size_t bytes = length * sizeof(int);
  int* device_values = nullptr;
  HIP_CHECK(hipMalloc(&device_values, bytes));

  // As evaluate<<<blocks, 256>>>(device_values, length).
  const unsigned blocks = (length + 255) / 256;
  void* arguments[] = {&device_values, &length};
  HIP_CHECK(hipModuleLaunchKernel(evaluate, blocks, 1, 1,  // The grid.
                                  256, 1, 1,               // The block.
                                  0, nullptr,              // Dynamic shared memory, and the stream.
                                  arguments, nullptr));

  std::vector<int> values(length);
  HIP_CHECK(hipMemcpy(values.data(), device_values, bytes, hipMemcpyDeviceToHost));
  HIP_CHECK(hipFree(device_values));
  HIP_CHECK(hipModuleUnload(module));

  bool passed = true;
  for (int x = 0; x < length; ++x) passed = passed && values[x] == 3 * x * x + 7;
  std::printf("values[10] = %d\n%s\n", values[10], passed ? "PASSED!" : "FAILED");
  return passed ? 0 : 1;
}
