// The few calls that hipcc-cpu's passes know. All that involves other threads is built on them.
#pragma once

#include "abi.hpp"

extern "C" {
__device__ __attribute__((const)) const hipladder::cpu::Dispatch* __hipladder_dispatch();
__device__ __attribute__((const)) hipladder::cpu::Exchange* __hipladder_exchange();
/// The thread's position in its block, with x varying fastest.
__device__ __attribute__((const)) unsigned __hipladder_rank();
/// Its arguments must be literals. The passes fill in the last.
__device__ void __hipladder_wait(hipladder::cpu::Wait wait, bool waits_for_mask = false,
                                 unsigned order = 0);
/// Ends the launch, with a line that says what this device lacks.
[[noreturn]] __device__ void __hipladder_refuse(const char* what);
[[noreturn]] __device__ void __hipladder_trap();
__device__ long long __hipladder_nanoseconds();
__device__ bool __hipladder_is_shared(const void* address);
__device__ bool __hipladder_is_private(const void* address);

// For the checker: the next wave operation names these lanes, the last one needed these lanes, and
// this number is a ballot.
__device__ void __hipladder_check_mask(hipladder::cpu::Lanes mask);
__device__ void __hipladder_check_sources(hipladder::cpu::Lanes sources);
__device__ void __hipladder_check_wide_shuffle(unsigned source);
__device__ void __hipladder_check_hardware_atomic(const void* address, hipladder::cpu::Size bytes);
__device__ void __hipladder_check_matrix();
__device__ __attribute__((const)) hipladder::cpu::Lanes __hipladder_ballot(hipladder::cpu::Lanes);
}

namespace hipladder::cpu {

HIPLADDER_DEVICE unsigned own_lane() {
  return __hipladder_rank() & (__builtin_amdgcn_wavefrontsize() - 1);
}

/// What the others have offered lasts until the thread next waits.
template <Wait wait, bool waits_for_mask = false>
HIPLADDER_DEVICE const Exchange& meet(unsigned offer) {
  __hipladder_exchange()->offered[__hipladder_rank()] = offer;
  __hipladder_wait(wait, waits_for_mask);
  return *__hipladder_exchange();
}

}  // namespace hipladder::cpu
