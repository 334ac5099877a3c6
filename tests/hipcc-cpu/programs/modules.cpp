// Loads the code object of module_kernels.hip, and then compiles kernels with hipRTC.
#include <hip/hiprtc.h>

#include <string>

#include "expect.hpp"

void use_module(const char* path, int lanes) {
  hipModule_t module = nullptr;
  hipFunction_t add_base = nullptr;
  if (const hipError_t error = hipModuleLoad(&module, path)) {
    puts(hipGetErrorName(hipGetLastError()));
    return;
  }
  EXPECT(hipModuleGetFunction(&add_base, module, "absent") == hipErrorNotFound);
  EXPECT(hipModuleGetFunction(&add_base, module, "add_base") == hipSuccess);
  hipDeviceptr_t variable = nullptr;
  std::size_t bytes = 0;
  EXPECT(hipModuleGetGlobal(&variable, &bytes, module, "base") == hipSuccess && bytes == 4);

  struct {
    char amount = 2;
    int* numbers = zeroed<int>(8);
  } arguments;
  void* addresses[] = {&arguments.amount, &arguments.numbers};
  hipModuleLaunchKernel(add_base, 2, 1, 1, 4, 1, 1, 0, nullptr, addresses, nullptr);
  hipDeviceSynchronize();
  EXPECT(arguments.numbers[7] == 42 + lanes);

  int number = 100;
  hipMemcpyHtoD(variable, &number, 4);
  bytes = sizeof arguments;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                   &bytes, HIP_LAUNCH_PARAM_END};
  hipModuleLaunchKernel(add_base, 2, 1, 1, 4, 1, 1, 0, nullptr, nullptr, extra);
  EXPECT(hipModuleGetGlobal(&variable, nullptr, module, "launches") == hipSuccess);
  hipMemcpyDtoH(&number, variable, 4);
  EXPECT(arguments.numbers[7] == 102 + lanes && number == 2);

  EXPECT(hipModuleLaunchKernel(add_base, 1, 1, 1, 1, 1, 1, 0, nullptr, addresses, extra) ==
         hipErrorInvalidValue);
  EXPECT(hipModuleUnload(module) == hipSuccess);
  EXPECT(hipModuleUnload(module) == hipErrorNotFound);
  EXPECT(hipModuleLoad(&module, "absent.hsaco") == hipErrorFileNotFound);
  EXPECT(hipModuleLoadData(&module, "no code") == hipErrorInvalidImage);
  hipGetLastError();
  hipFree(arguments.numbers);
}

void use_hiprtc() {
  const char* const header = "namespace lesson { constexpr int factor = FACTOR; }";
  const char* const header_name = "parts/factor.h";
  const char* const source = R"(#include "parts/factor.h"
    template <typename T> __global__ void scale(T* number) { *number = lesson::factor * 1.5; })";
  hiprtcProgram program = nullptr;
  EXPECT(hiprtcCreateProgram(&program, source, "my \"scale\".hip", 1, &header, &header_name) ==
         HIPRTC_SUCCESS);
  hiprtcAddNameExpression(program, "scale<float>");

  std::size_t bytes = 0;
  EXPECT(hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_ERROR_COMPILATION);
  hiprtcGetProgramLogSize(program, &bytes);
  std::string text(bytes, '\0');
  hiprtcGetProgramLog(program, text.data());
  EXPECT(text.find("parts/factor.h:1:") != std::string::npos);

  const char* options[] = {"-DFACTOR=3"};
  EXPECT(hiprtcCompileProgram(program, 1, options) == HIPRTC_SUCCESS);
  hiprtcGetCodeSize(program, &bytes);
  text.resize(bytes);
  hiprtcGetCode(program, text.data());
  const char* name = "";
  EXPECT(hiprtcGetLoweredName(program, "scale<int>", &name) ==
         HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  EXPECT(hiprtcGetLoweredName(program, "scale<float>", &name) == HIPRTC_SUCCESS);

  hipModule_t module = nullptr;
  hipFunction_t scale = nullptr;
  float* number = zeroed<float>();
  void* addresses[] = {&number};
  hipModuleLoadData(&module, text.data());
  hipModuleGetFunction(&scale, module, name);
  hipModuleLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, addresses, nullptr);
  finish();
  printf("%s gave %.1f\n", name, *number);
  hiprtcDestroyProgram(&program);
  hipFree(number);
}

int main(int argc, char** argv) {
  if (argc > 1) on_each_device([&](int lanes) { use_module(argv[1], lanes); });
  if (argc == 1) use_hiprtc();
}
