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

// The CPU device's functions have C++ linkage, so the linker knows them by their mangled names.
#define COPY "_Z9hipMemcpyPvPKvm13hipMemcpyKind"
#define ASYNC_COPY "_Z14hipMemcpyAsyncPvPKvm13hipMemcpyKindP12ihipStream_t"
decltype(hipMemcpy) real_copy asm("__real_" COPY), noted_copy asm("__wrap_" COPY);
decltype(hipMemcpyAsync) real_async_copy asm("__real_" ASYNC_COPY), noted_async_copy
    asm("__wrap_" ASYNC_COPY);

hipError_t noted_copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  return note_copy(real_copy(to, from, bytes, kind), to, bytes, kind);
}

// On the CPU device, this copy too has finished when it returns.
hipError_t noted_async_copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                            hipStream_t stream) {
  return note_copy(real_async_copy(to, from, bytes, kind, stream), to, bytes, kind);
}
