#include <fmt/format.h>

#include "common/program.hpp"
#include "tools/hipcc-cpu/build.hpp"
#include "tools/hipcc-cpu/subprocess.hpp"

namespace hipladder::hipcc {
namespace {

constexpr const char* usage =
    R"(Compiles HIP, or CUDA, to run on the CPU. It takes hipcc's command line, and the host compiler's flags.

  hipcc-cpu [OPTIONS] FILE... [-c] [-o OUTPUT]

  --check             Build the kernel checker in. Give it when linking too.
  --gpu NAME          Define this GPU's macros, such as those of gfx942, and fix the wave size.
  --compiler PROGRAM  g++ or clang++ (default: the one that built hipcc-cpu)

Exit 0: it compiled. 2: bad usage, or it did not.
)";

ExitCode compile(const Words& words) {
  const auto has = [&](const char* word) {
    return std::count(words.begin(), words.end(), word) > 0;
  };
  if (has("--help") || has("-h")) {
    fmt::print("{}", usage);
    return ExitCode::passed;
  }
  const Request request = parse_request(words);
  if (has("--version")) fmt::print("hipcc-cpu (hipladder) {}\n", HIPLADDER_VERSION);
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
    say(build(request).warnings);
    return ExitCode::passed;
  } catch (const BuildFailure& failure) {
    say(failure.diagnostics + failure.blame("hipcc-cpu"));
    return ExitCode::bad_input;
  }
}

}  // namespace
}  // namespace hipladder::hipcc

int main(int argc, char** argv) {
  using namespace hipladder::hipcc;
  return run_tool("hipcc-cpu", [&] { return compile({argv + 1, argv + argc}); });
}
