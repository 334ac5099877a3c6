// An exercise with floats has no call of `compare`. Its answer is what it copies to the host, and
// the linker sends those copies here.
#include <hip/hip_runtime_api.h>

#include "tools/grade/judge/parts.hpp"

namespace {

hipError_t note_copy(hipError_t status, const void* to, std::size_t bytes, hipMemcpyKind kind) {
  if (status == hipSuccess && (kind == hipMemcpyDeviceToHost || kind == hipMemcpyDefault))
    hipladder::judge::record(hipladder::grade::Tag::answer, to, bytes / sizeof(float));
  return status;
}

}  // namespace

extern "C" {

hipError_t __real_hipMemcpy(void*, const void*, std::size_t, hipMemcpyKind);
hipError_t __wrap_hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  return note_copy(__real_hipMemcpy(to, from, bytes, kind), to, bytes, kind);
}

// On the CPU device, this copy too has finished when it returns.
hipError_t __real_hipMemcpyAsync(void*, const void*, std::size_t, hipMemcpyKind, hipStream_t);
hipError_t __wrap_hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                                 hipStream_t stream) {
  return note_copy(__real_hipMemcpyAsync(to, from, bytes, kind, stream), to, bytes, kind);
}

}  // extern "C"
