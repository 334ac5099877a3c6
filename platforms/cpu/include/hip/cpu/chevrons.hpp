// What hipcheck turns `kernel<<<grid, block>>>(x)` into: chevrons(kernel)(grid, block)(x).
#pragma once

#include "launch.hpp"

namespace hipladder::cpu {

/// Takes the kernel's own parameters, so that NULL and braces convert as in any call.
template <typename Start, typename... Parameters>
struct TypedStart {
  void operator()(Parameters... arguments) const { start(arguments...); }

  /// For a kernel with default arguments.
  template <typename... Fewer,
            typename = std::enable_if_t<(sizeof...(Fewer) < sizeof...(Parameters))>>
  void operator()(Fewer&&... arguments) const {
    start(arguments...);
  }

  Start start;
};

template <typename Start, typename... Parameters>
TypedStart<Start, Parameters...> with_parameters(Start start, const Signature<Parameters...>&) {
  return {start};
}

template <typename Identify, typename CallByName>
auto chevrons(const char* name, Identify identify, CallByName call_by_name) {
  return [=](dim3 grid, dim3 block, std::size_t shared_bytes = 0, hipStream_t stream = nullptr) {
    const auto start = [=](auto&&... arguments) {
      launch_kernel(name, identify, call_by_name, grid, block, shared_bytes, stream, arguments...);
    };
    if constexpr (std::is_invocable_v<Identify, IdentifyKernel>) {
      return with_parameters(start, identify(IdentifyKernel{}));
    } else {
      return start;
    }
  };
}

}  // namespace hipladder::cpu
