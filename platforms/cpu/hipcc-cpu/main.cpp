#include <hip/hip_version.h>

#include <iostream>

#include "platforms/cpu/hipcc-cpu/build.hpp"
#include "platforms/cpu/hipcc-cpu/commands.hpp"
#include "platforms/cpu/hipcc-cpu/settings.hpp"
#include "platforms/cpu/hipcc-cpu/subprocess.hpp"

namespace hipladder::hipcc {
namespace {

constexpr const char* usage =
    R"(Compiles HIP, or CUDA, to run on the CPU. It takes hipcc's command line.

  hipcc-cpu [OPTIONS] FILE... [-c] [-o OUTPUT]

  --check             Build the kernel checker in. Give it when linking too.
  --offload-arch=NAME Compile for this GPU, such as gfx90a (default: gfx942 and gfx1100).
  --gpu NAME          The same, and the program sees just one device.
  --genco             Make a code object, for HSA or hipModuleLoad.
  -lhsa-runtime64     Link the HSA runtime of the CPU device.
  --one-device-pass   Let gfx942's code serve both default devices, which compiles faster.
  --compiler PROGRAM  The g++ or clang++ for plain C++ and for linking (default: clang++)

Exit 0: it compiled. 2: bad usage, or it did not.
)";

ExitCode compile(const Words& words) {
  const auto has = [&](const char* word) {
    return std::count(words.begin(), words.end(), word) > 0;
  };
  if (has("--help") || has("-h")) {
    std::cout << usage;
    return ExitCode::passed;
  }
  const Request request = parse_request(words);
  if (has("--version")) {
    // Projects take the first number for HIP's.
    std::cout << "HIP version: " << HIP_VERSION_MAJOR << "." << HIP_VERSION_MINOR << "."
              << HIP_VERSION_PATCH << "-0\nhipcc-cpu (hipladder) " << version << '\n'
              << std::flush;
  }
  if (request.inputs.empty()) {  // Such as -dumpversion.
    return run({compiler_of(request) + request.flags, {}, {}, {}}).succeeded()
               ? ExitCode::passed
               : ExitCode::bad_input;
  }
  protect_sources(request, "-o", request.output);
  protect_sources(request, "-MF", request.dependency_file);
  if (request.is_checked && has("-shared")) {
    throw Error(ExitCode::bad_input,
                "--check needs the kernels in the program itself; link them statically");
  }
  try {
    std::cerr << build(request).warnings;
    return ExitCode::passed;
  } catch (const BuildFailure& failure) {
    std::cerr << failure.diagnostics + failure.blame("hipcc-cpu");
    return ExitCode::bad_input;
  }
}

}  // namespace
}  // namespace hipladder::hipcc

int main(int argc, char** argv) {
  using namespace hipladder;
  try {
    return static_cast<int>(hipcc::end_if_interrupted([&] {
      return hipcc::compile({argv + 1, argv + argc});
    }));
  } catch (const std::exception& failure) {
    std::cerr << "hipcc-cpu: " << failure.what() << "\n";
    const auto* const error = dynamic_cast<const Error*>(&failure);
    return static_cast<int>(error != nullptr ? error->code() : ExitCode::runtime_failure);
  }
}
