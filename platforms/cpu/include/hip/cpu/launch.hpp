// hipLaunchKernelGGL: binds a kernel to its arguments, inside a loop over a block's threads.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "language.hpp"

#define HIP_KERNEL_NAME(...) __VA_ARGS__

// The first lambda gives the kernel's address, if it has just one. The second calls it by name,
// which lets the compiler inline it, choose among overloads and deduce template arguments.
#define hipLaunchKernelGGL(kernel, ...)                                                          \
  ::hipladder::cpu::launch_kernel(                                                               \
      #kernel,                                                                                   \
      [&](auto hip_identify) -> decltype(hip_identify(kernel)) { return hip_identify(kernel); }, \
      [&](const auto&... hip_arguments) { (kernel)(hip_arguments...); }, __VA_ARGS__)

namespace hipladder::cpu {

/// A launch with its types erased.
struct Launch {
  const char* kernel_name;
  dim3 grid;
  dim3 block;
  std::size_t dynamic_shared_bytes;
  hipStream_t stream;
  void (*run_threads)(const void* bound_kernel);
  const void* bound_kernel;
};

/// Checks the launch and runs it to the end. Errors are left for hipGetLastError.
void execute(const Launch& launch);

/// Set once a thread of the running block has had to wait. From then on they take turns.
extern __thread bool threads_take_turns;

/// Ends a thread that was taking turns. Returns only to reuse its fiber, for the new `threadIdx`.
void retire_thread(Block& block);

/// Runs the thread `threadIdx` and those after it. Returns if none of them had to wait.
template <typename BoundKernel>
void run_threads(const void* bound_kernel) {
  // No store in the kernel can alias a local copy, so the arguments stay in registers.
  const BoundKernel kernel = *static_cast<const BoundKernel*>(bound_kernel);
  const uint3 size = blockDim;
  do {
    // The innermost loop calls nothing else, so a kernel that never waits leaves it very tight.
    unsigned x = threadIdx.x;
    do {
      threadIdx.x = x;
      kernel();
    } while (!threads_take_turns && ++x < size.x);

    if (threads_take_turns) {
      retire_thread(*current_block);
    } else {
      threadIdx = next_index(threadIdx, size);
    }
  } while (threadIdx.z < size.z);
}

/// Calling `bind` converts the arguments to `Parameters`, once for the whole grid.
template <typename... Parameters>
struct Signature {
  static constexpr std::size_t parameter_count = sizeof...(Parameters);

  template <typename Call>
  static auto bind(Call call, std::decay_t<Parameters>... arguments) {
    return [=] { call(arguments...); };
  }
};

template <typename... Parameters>
struct NamedKernel : Signature<Parameters...> {
  static constexpr bool is_pointer = false;
};

template <typename... Parameters>
struct KernelPointer : Signature<Parameters...> {
  static constexpr bool is_pointer = true;
  void (*address)(Parameters...);
};

struct IdentifyKernel {
  template <typename... Parameters>
  NamedKernel<Parameters...> operator()(void (&)(Parameters...)) const {
    return {};
  }

  template <typename Pointer, typename = std::enable_if_t<std::is_pointer_v<Pointer>>>
  auto operator()(const Pointer& pointer) const {
    return from_address(pointer);
  }

  template <typename... Parameters>
  static KernelPointer<Parameters...> from_address(void (*address)(Parameters...)) {
    return {{}, address};
  }
};

template <typename Identify, typename CallByName, typename... Arguments>
auto bind_kernel(Identify identify, CallByName call_by_name, Arguments&&... arguments) {
  if constexpr (std::is_invocable_v<Identify, IdentifyKernel>) {
    using Kernel = std::invoke_result_t<Identify, IdentifyKernel>;
    if constexpr (Kernel::is_pointer) {
      return Kernel::bind(identify(IdentifyKernel{}).address,
                          std::forward<Arguments>(arguments)...);
    } else if constexpr (Kernel::parameter_count == sizeof...(Arguments)) {
      return Kernel::bind(call_by_name, std::forward<Arguments>(arguments)...);
    } else {  // It has default arguments.
      return Signature<Arguments...>::bind(call_by_name, std::forward<Arguments>(arguments)...);
    }
  } else {  // It is overloaded, or a template whose arguments are deduced.
    return Signature<Arguments...>::bind(call_by_name, std::forward<Arguments>(arguments)...);
  }
}

template <typename Identify, typename CallByName, typename... Arguments>
void launch_kernel(const char* name, Identify identify, CallByName call_by_name, dim3 grid,
                   dim3 block, std::size_t dynamic_shared_bytes, hipStream_t stream,
                   Arguments&&... arguments) {
  auto bound = bind_kernel(identify, call_by_name, std::forward<Arguments>(arguments)...);
  execute({name, grid, block, dynamic_shared_bytes, stream, run_threads<decltype(bound)>, &bound});
}

}  // namespace hipladder::cpu
