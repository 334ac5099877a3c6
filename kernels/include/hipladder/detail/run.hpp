// Each call's plan is written once, as a function of a `Run`. The plan takes its arrays from
// `run.scratch`, and launches with `run(HIPLADDER_KERNEL(name), size, arguments...)`. A RealRun
// does that. A DryRun touches no memory, and finds the call's scratch size and launch count.
#pragma once

#include <hipladder/detail/arena.hpp>
#include <hipladder/platform.hpp>

#include <cstddef>

// Naming a kernel compiles it, which a DryRun has no need of.
#define HIPLADDER_KERNEL(...)     \
  [] {                            \
    if constexpr (Run::is_real) { \
      return __VA_ARGS__;         \
    } else {                      \
      return nullptr;             \
    }                             \
  }()

namespace hipladder::detail {

struct DryRun {
  static constexpr bool is_real = false;

  template <typename Plan>
  DryRun(Plan plan, bool is_wanted) {
    if (is_wanted) plan(*this);
  }

  template <typename... Arguments>
  void operator()(std::nullptr_t /*kernel*/, LaunchSize /*size*/, const Arguments&... /*all*/) {
    ++launches;
  }

  Arena scratch;
  std::size_t launches = 0;
};

/// It launches nothing more once a launch has failed.
struct RealRun {
  static constexpr bool is_real = true;

  template <typename Plan>
  RealRun(Plan plan, void* memory, hipStream_t its_stream) : scratch(memory), stream(its_stream) {
    plan(*this);
  }

  template <typename... Parameters>
  void operator()(void (*kernel)(Parameters...), LaunchSize size, Parameters... arguments) {
    if (status == hipSuccess) status = launch(kernel, size, has_launched, stream, arguments...);
    has_launched = true;
  }

  Arena scratch;
  hipStream_t stream;
  hipError_t status = hipSuccess;
  bool has_launched = false;
};

}  // namespace hipladder::detail
