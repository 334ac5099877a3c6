// Make it fast. The steps of a calculation are strings that are known only while the program runs,
// so hipRTC compiles them. The result is right, but each step is a kernel of its own, which loads
// and stores the whole array. Change apply_steps so that each number is loaded and stored once.
//
//   ./run hipcheck exercises/runtime_steps_fast.hip --max-transactions 600
#include <hip/hiprtc.h>

#include <string>

#include "exercise.hpp"

// Compiles the source and loads it, or prints the compiler's messages and exits.
hipModule_t load(const std::string& source) {
  hiprtcProgram program = nullptr;
  std::size_t bytes = 0;
  hiprtcCreateProgram(&program, source.c_str(), "steps.hip", 0, nullptr, nullptr);
  if (hiprtcCompileProgram(program, 0, nullptr) != HIPRTC_SUCCESS) {
    hiprtcGetProgramLogSize(program, &bytes);
    std::vector<char> log(bytes + 1);
    hiprtcGetProgramLog(program, log.data());
    std::printf("%s\nhipRTC cannot compile that:\n%s", source.c_str(), log.data());
    std::exit(3);
  }
  hiprtcGetCodeSize(program, &bytes);
  std::vector<char> code(bytes);
  hiprtcGetCode(program, code.data());
  hiprtcDestroyProgram(&program);
  hipModule_t module = nullptr;
  require(hipModuleLoadData(&module, code.data()));
  return module;
}

// The source of a kernel that loads a number into x, runs the statements, and stores x.
std::string kernel_source(const std::string& name, const std::string& statements) {
  return "extern \"C\" __global__ void " + name + R"((int* numbers, int length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= length) return;
  int x = numbers[i];
  )" + statements +
         "\n  numbers[i] = x;\n}\n";
}

void launch(hipModule_t module, const std::string& name, int* numbers, int length) {
  hipFunction_t kernel = nullptr;
  require(hipModuleGetFunction(&kernel, module, name.c_str()));
  void* arguments[] = {&numbers, &length};
  const unsigned blocks = (length + 255) / 256;
  require(hipModuleLaunchKernel(kernel, blocks, 1, 1, 256, 1, 1, 0, nullptr, arguments, nullptr));
}

// Each step is an expression for the new value of x, such as "x * 3 + 1".
void apply_steps(const std::vector<std::string>& steps, int* numbers, int length) {
  std::string source;
  for (std::size_t i = 0; i < steps.size(); ++i)
    source += kernel_source("step" + std::to_string(i), "x = " + steps[i] + ";");
  hipModule_t module = load(source);
  for (std::size_t i = 0; i < steps.size(); ++i)
    launch(module, "step" + std::to_string(i), numbers, length);
  require(hipDeviceSynchronize());
  require(hipModuleUnload(module));
}

int main() {
  const int length = 4000;
  Numbers expected = random_numbers(length, 100);
  const OnDevice numbers(expected);

  std::vector<std::string> steps;
  for (const int term : random_numbers(5, 100)) {
    steps.push_back("x * 3 + " + std::to_string(term));
    for (int& x : expected) x = x * 3 + term;
  }
  apply_steps(steps, numbers.data(), length);
  return numbers.compare_with(expected);
}
