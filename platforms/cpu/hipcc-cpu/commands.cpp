#include "platforms/cpu/hipcc-cpu/commands.hpp"

#include <unistd.h>

#include <cstdlib>

#include "platforms/cpu/hipcc-cpu/settings.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::hipcc {
namespace {

namespace fs = std::filesystem;

/// The build tree and an installed one are laid out alike, and either may be moved.
fs::path installed(const fs::path& from_prefix) {
  fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / from_prefix;
  if (!fs::exists(path)) {
    throw Error(ExitCode::runtime_failure,
                path.string() + " is missing; install hipladder again, with the whole of its tree");
  }
  return path;
}

/// The passes load into no other release than the one that they were built for.
Words clang() { return {access(clang_path, X_OK) == 0 ? clang_path : clang_name}; }

/// Without them, each fused multiply-add is a call of the C library.
bool can_use_fma([[maybe_unused]] const Words& flags) {
#ifdef __x86_64__
  const auto names_processor = [](auto& flag) {
    return starts_with_any(flag, {"-march", "--target", "-target"});
  };
  return std::none_of(flags.begin(), flags.end(), names_processor) &&
         __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

}  // namespace

fs::path installed_library(const std::string& name) {
  return installed(fs::path(library_folder) / name);
}

// In the build tree it is a link, which a compiler would resolve in some paths and not in others.
fs::path runtime_headers() { return fs::canonical(installed(fs::path(header_folder) / "cpu")); }

Words compiler_of(const Request& request) {
  return request.compiler.empty() ? clang() : request.compiler;
}

Words include_flags() {
  const fs::path cuda_headers = installed(fs::path(header_folder) / "cuda");
  const char* const named = std::getenv("ROCM_PATH");
  const fs::path rocm = named != nullptr ? named : "/opt/rocm";
  Words flags{"-D__HIP_PLATFORM_AMD__", "-I", runtime_headers(), "-I", cuda_headers};
  std::ostringstream own_path;
  own_path << installed("bin/hipcc-cpu");  // In quotes.
  flags.push_back("-DHIPLADDER_HIPCC_CPU=" + own_path.str());
  for (const fs::path& folder : {cuda_headers.parent_path().parent_path(), rocm / "include",
                                 rocm / "core/include", fs::path(hsa_headers)})
    flags = flags + Words{"-idirafter", folder};
  return flags;
}

/// hipcc optimises unless told not to, and kernels often load one type through a pointer to
/// another.
Words cpp_flags(const Request& request, bool is_clang) {
  Words flags = Words{request.standard, "-O2", "-fno-strict-aliasing", "-pthread"} + request.flags;
  if (is_clang)
    flags = flags + Words{"-Qunused-arguments", "-Wno-unknown-warning-option",
                          "-Wno-ignored-optimization-argument"};
  if (request.is_checked)
    flags = flags + split(is_clang ? check_clang_flags : check_gcc_flags, ';');
  // A GCC has one target, and no flag to name it.
  const auto is_foreign = [&](auto& flag) { return !is_clang && starts_with(flag, "--target="); };
  flags.erase(std::remove_if(flags.begin(), flags.end(), is_foreign), flags.end());
  return flags;
}

Words link_flags(const Request& request) {
  Words flags;
  if (request.links_hsa) {
    flags.push_back(installed_library(request.is_checked ? "libhipladder_checked_hsa.a"
                                                         : "libhipladder_cpu_hsa.a"));
  }
  flags.push_back(installed_library(request.is_checked ? "libhipladder_checker.a"
                                                       : "libhipladder_cpu_runtime.a"));
  return flags + Words{"-ldl", "-pthread"} + split(export_flags, ';') + wrap_flags(request) +
         (request.is_checked ? Words{"-ldw", "-lrt"} : Words{});
}

Words wrap_flags(const Request& request) {
  return request.is_checked ? split(check_link_flags, ';') : Words{};
}

std::string device_option(const Gpu& gpu, const std::string& bitcode) {
  return "device=" + gpu.name + ":" + std::to_string(gpu.wave_size) + ":" + bitcode;
}

Words hip_command(const Request& request, bool is_cuda) {
  // Link-time optimisation would leave clang's IR for a linker that may be GCC's.
  return clang() +
         Words{"-xhip",
               "-nogpuinc",
               "-nogpulib",
               "--hip-version=6.4.0",
               "--rocm-path=/nonexistent",
               "--no-offload-new-driver",
               "--system-header-prefix=hip/",
               "-Wno-option-ignored",
               "-fno-discard-value-names"} +
         include_flags() + cpp_flags(request, true) +
         Words{"-fno-lto", request.is_relocatable ? "-fgpu-rdc" : "-fno-gpu-rdc"} +
         (is_cuda
              ? Words{"-U__HIPCC__", "-U__HIP_PLATFORM_AMD__", "-D__CUDACC__", "-DHIPLADDER_CUDA"}
              : Words{});
}

Words device_flags(const Request& request, const Gpu& gpu, bool is_cuda) {
  Words flags{"--cuda-device-only",
              "--offload-arch=" + gpu.name,
              "-fno-builtin-printf",
              "-fno-stack-protector",
              "-Xclang",
              "-disable-llvm-passes",
              "-Xclang",
              "-disable-lifetime-markers"};
  if (is_cuda) flags.emplace_back("-D__CUDA_ARCH__=700");
  if (request.has_one_pass) flags.emplace_back("-DHIPLADDER_RUN_TIME_WARP_SIZE");
  // The checker finds loops that never end, and counts loads as they are after unrolling.
  if (request.is_checked) flags = flags + Words{"-fno-finite-loops", "-funroll-loops"};
  if (request.makes_code_object && !request.code_object_version.empty()) {
    flags = flags + Words{"-mcode-object-version=" + request.code_object_version,
                          "-DHIPLADDER_CODE_OBJECT_" + request.code_object_version};
  }
  return flags + wave_macros(gpu.wave_size);
}

Words host_flags(const Request& request, Words options) {
  const std::string plugin = installed_library("hipladder/passes.so");
  options.push_back("library=" + installed_library("hipladder/device_library.bc").string());
  if (request.is_checked) options.emplace_back("check");
  if (request.has_one_device) options.emplace_back("one-device");
  if (can_use_fma(request.flags)) options.emplace_back("features=,+avx2,+fma,+f16c,+bmi2,+popcnt");
  Words flags{"--cuda-host-only", "-fplugin=" + plugin, "-fpass-plugin=" + plugin,
              "-DHIPLADDER_HOST_PASS"};
  for (const std::string& option : options) flags = flags + Words{"-mllvm", "-hipladder-" + option};
  return flags;
}

/// Later releases of clang have dropped these, and rocPRIM reads them.
Words wave_macros(int wave_size) {
  Words flags;
  for (const std::string macro : {"__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__"})
    flags = flags + Words{"-U" + macro, "-D" + macro + "=" + std::to_string(wave_size)};
  return flags + Words{"-Wno-deprecated-pragma"};
}

}  // namespace hipladder::hipcc
