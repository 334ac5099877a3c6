#include "platforms/cpu/hipcc-cpu/code_object.hpp"

#include "platforms/cpu/hipcc-cpu/commands.hpp"
#include "platforms/cpu/include/hip/cpu/abi.hpp"

namespace hipladder::hipcc {

void build_code_object(Request request, const std::vector<Gpu>& gpus, const Words& source,
                       bool is_cuda, const std::string& output, Steps& steps) {
  const std::string no_host_code = steps.write("device.hip", empty_host_source);
  if (!request.dependency_flags.empty()) {  // From clang 21 on, only a host's pass lists them.
    steps.require(hip_command(request, is_cuda) + source + request.dependency_flags +
                  Words{"--cuda-host-only", "-E", "-o", steps.temporary("unused.i")});
  }
  Words next;
  for (auto gpu = gpus.rbegin(); gpu != gpus.rend(); ++gpu) {
    Words contents = next;
    std::vector<Words> device_passes, host_passes, links;
    for (const bool is_checked : {true, false}) {
      request.is_checked = is_checked;
      const std::string symbol = cpu::code_symbol(is_checked);
      const std::string path = steps.temporary(symbol);
      device_passes.push_back(hip_command(request, is_cuda) + source +
                              device_flags(request, *gpu, is_cuda) +
                              Words{"-emit-llvm", "-c", "-o", path + ".bc"});
      host_passes.push_back(
          hip_command(request, false) +
          host_flags(request, {device_option(*gpu, path + ".bc"), "loadable"}) +
          Words{"-fno-sanitize=thread", "-fPIC", "-c", no_host_code, "-o", path + ".o"});
      links.push_back(compiler_of(request) + request.flags +
                      Words{"-shared", path + ".o", "-o", path} + wrap_flags(request));
      contents.push_back(("embed=" + symbol + ":").append(path));
    }
    for (const auto& lines : {device_passes, host_passes, links}) steps.require_all(lines);

    const std::string made = gpu + 1 == gpus.rend() ? output : steps.temporary("next");
    const std::string bitcode = steps.temporary(cpu::code_symbol(false)) + ".bc";
    steps.require(
        hip_command(request, false) +
        host_flags(request, contents + Words{device_option(*gpu, bitcode), "code-object=" + made}) +
        Words{"-c", no_host_code, "-o", steps.temporary("unused.o")});
    next = {std::string("embed=") + cpu::next_symbol + ":" + made};
  }
}

}  // namespace hipladder::hipcc
