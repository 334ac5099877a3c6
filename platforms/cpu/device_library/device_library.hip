// What AMD's compiler takes from the hardware and from ROCm's device libraries. It is compiled to
// bitcode once, and the passes link what a program calls.
#define __device__ __attribute__((device))
#define HIPLADDER_DEVICE __device__ inline

/// Defines what stands in for LLVM's intrinsic `llvm.amdgcn.<name>`. If the name lacks the
/// intrinsic's type, the passes call it for each 32 bits.
#define INSTRUCTION(name, Result, ...) INSTRUCTION_NUMBER(__COUNTER__, name, Result, __VA_ARGS__)
#define INSTRUCTION_NUMBER(number, ...) INSTRUCTION_NAMED(number, __VA_ARGS__)
#define INSTRUCTION_NAMED(number, name, Result, ...)                       \
  __device__ Result instruction_##number(__VA_ARGS__) asm("amdgcn." name); \
  __device__ Result instruction_##number(__VA_ARGS__)

#include "arithmetic.hpp"
#include "lanes.hpp"
#include "mathematics.hpp"
#include "matrix.hpp"

namespace hipladder::cpu {

INSTRUCTION("workgroup.id.x", unsigned) { return __hipladder_dispatch()->block[0]; }
INSTRUCTION("workgroup.id.y", unsigned) { return __hipladder_dispatch()->block[1]; }
INSTRUCTION("workgroup.id.z", unsigned) { return __hipladder_dispatch()->block[2]; }
INSTRUCTION("implicitarg.ptr", const void*) { return &__hipladder_dispatch()->hidden; }
INSTRUCTION("dispatch.ptr", const void*) { return &__hipladder_dispatch()->packet; }
INSTRUCTION("is.shared", bool, const void* address) { return __hipladder_is_shared(address); }
INSTRUCTION("is.private", bool, const void* address) { return __hipladder_is_private(address); }
INSTRUCTION("s.memtime", long long) { return __hipladder_nanoseconds(); }
INSTRUCTION("s.memrealtime", long long) { return __hipladder_nanoseconds(); }

// These only steer when a GPU's instructions run.
INSTRUCTION("s.waitcnt", void, int /*counters*/) {}
INSTRUCTION("s.sleep", void, int /*cycles_by_64*/) {}
INSTRUCTION("s.setprio", void, short /*priority*/) {}
INSTRUCTION("sched.barrier", void, int /*kinds*/) {}
INSTRUCTION("sched.group.barrier", void, int /*kinds*/, int /*size*/, int /*group*/) {}
INSTRUCTION("iglp.opt", void, int /*strategy*/) {}

}  // namespace hipladder::cpu

extern "C" {
__device__ void trap() { __hipladder_trap(); }
__device__ void* malloc(unsigned long bytes);
__device__ void free(void* block);
__device__ void* __ockl_dm_alloc(unsigned long bytes) { return malloc(bytes); }
__device__ void __ockl_dm_dealloc(void* block) { free(block); }
}
