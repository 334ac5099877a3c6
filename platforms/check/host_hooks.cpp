// The functions that -fsanitize=thread makes the host's code call, in place of that sanitizer's
// own, and the C library's functions that the linker's --wrap sends here.
#include <cstdint>

#include "diagnoses.hpp"
#include "host_access.hpp"
#include "host_blocks.hpp"
#include "platforms/cpu/src/checker.hpp"
#include "process.hpp"
#include "rings.hpp"
#include "thread.hpp"

namespace hipladder::checker {
namespace {

/// A kernel's copies come here too, but have had hooks of their own.
template <Mode mode>
[[gnu::always_inline]] inline void on_range(const volatile void* pointer, std::size_t bytes,
                                            Address instruction) {
  if (concerns_the_device(address_of(pointer)) && bytes != 0 && hipladder_block == nullptr)
    check_host_access(address_of(pointer), bytes, mode, instruction);
}

void release_by(void (*host_function)(void*), void* pointer) {
  if (running != nullptr) return free_in_kernel(pointer);
  if (arena.contains(address_of(pointer))) return note_refused_release(pointer);
  forget_host_block(pointer);
  host_function(pointer);
}

template <typename T, typename Update>
T update(volatile T* address, Address instruction, int order, Update next) {
  is_releasing = order >= __ATOMIC_RELEASE;
  on_range<Mode::atomic_read>(address, sizeof(T), instruction);
  on_range<Mode::atomic_write>(address, sizeof(T), instruction);
  T before = *address;
  while (!__atomic_compare_exchange_n(address, &before, static_cast<T>(next(before)), true,
                                      __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
  }
  return before;
}

}  // namespace
}  // namespace hipladder::checker

using namespace hipladder::checker;

#define CALLER address_of(__builtin_return_address(0))

// NOLINTBEGIN(bugprone-macro-parentheses): types take none.
#define ACCESS_HOOKS(prefix, bytes)                                                           \
  void prefix##read##bytes(void* address) { on_range<Mode::read>(address, bytes, CALLER); }   \
  void prefix##write##bytes(void* address) { on_range<Mode::write>(address, bytes, CALLER); } \
  void prefix##volatile_read##bytes(void* address) {                                          \
    on_range<Mode::atomic_read>(address, bytes, CALLER);                                      \
  }                                                                                           \
  void prefix##volatile_write##bytes(void* address) {                                         \
    on_range<Mode::flag_write>(address, bytes, CALLER);                                       \
  }

#define UPDATE_HOOK(bits, T, name, result)                                                     \
  T __tsan_atomic##bits##_##name(volatile T* address, T value, int order) {                    \
    return update(address, CALLER, order, [value]([[maybe_unused]] T old) { return result; }); \
  }

#define COMPARE_HOOK(bits, T, name)                                                            \
  int __tsan_atomic##bits##_compare_exchange_##name(volatile T* address, T* expected, T value, \
                                                    int order) {                               \
    const T wanted = *expected;                                                                \
    *expected =                                                                                \
        update(address, CALLER, order, [=](T old) { return old == wanted ? value : old; });    \
    return *expected == wanted;                                                                \
  }

#define ATOMIC_HOOKS(bits, T)                                                                    \
  T __tsan_atomic##bits##_load(const volatile T* address) {                                      \
    on_range<Mode::atomic_read>(address, sizeof(T), CALLER);                                     \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                           \
  }                                                                                              \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* address, T expected, T value,         \
                                               int order) {                                      \
    return update(address, CALLER, order, [=](T old) { return old == expected ? value : old; }); \
  }                                                                                              \
  COMPARE_HOOK(bits, T, strong)                                                                  \
  COMPARE_HOOK(bits, T, weak)                                                                    \
  UPDATE_HOOK(bits, T, store, value)                                                             \
  UPDATE_HOOK(bits, T, exchange, value)                                                          \
  UPDATE_HOOK(bits, T, fetch_add, old + value)                                                   \
  UPDATE_HOOK(bits, T, fetch_sub, old - value)                                                   \
  UPDATE_HOOK(bits, T, fetch_and, (old & value))                                                 \
  UPDATE_HOOK(bits, T, fetch_or, old | value)                                                    \
  UPDATE_HOOK(bits, T, fetch_xor, old ^ value)                                                   \
  UPDATE_HOOK(bits, T, fetch_nand, ~(old & value))

#define ALLOCATION_HOOK(name)                                                 \
  void* __real_##name(std::size_t bytes);                                     \
  void* __wrap_##name(std::size_t bytes) {                                    \
    return running != nullptr ? allocate_in_kernel(bytes)                     \
                              : note_host_block(__real_##name(bytes), bytes); \
  }

// A sized delete may be served by the plain one.
#define RELEASE_HOOK(name, plain)     \
  void __real_##plain(void* pointer); \
  void __wrap_##name(void* pointer) { release_by(__real_##plain, pointer); }
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(readability-redundant-declaration)
extern "C" {

ACCESS_HOOKS(__tsan_, 1)
ACCESS_HOOKS(__tsan_, 2)
ACCESS_HOOKS(__tsan_, 4)
ACCESS_HOOKS(__tsan_, 8)
ACCESS_HOOKS(__tsan_, 16)
ACCESS_HOOKS(__tsan_unaligned_, 2)
ACCESS_HOOKS(__tsan_unaligned_, 4)
ACCESS_HOOKS(__tsan_unaligned_, 8)
ACCESS_HOOKS(__tsan_unaligned_, 16)

ATOMIC_HOOKS(8, std::uint8_t)
ATOMIC_HOOKS(16, std::uint16_t)
ATOMIC_HOOKS(32, std::uint32_t)
ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_init() { start_checking(); }
void __tsan_read_range(void* address, std::size_t bytes) {
  on_range<Mode::read>(address, bytes, CALLER);
}
void __tsan_write_range(void* address, std::size_t bytes) {
  on_range<Mode::write>(address, bytes, CALLER);
}
void __tsan_vptr_read(void** address) { on_range<Mode::read>(address, sizeof *address, CALLER); }
void __tsan_vptr_update(void** address, void*) {
  on_range<Mode::write>(address, sizeof *address, CALLER);
}

void __tsan_atomic_signal_fence() {}
void __tsan_atomic_thread_fence(int order) {
  has_fenced |= order >= __ATOMIC_RELEASE;
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
void __hipladder_check_host_constant() {
  const Lock lock;
  report_host_constant(CALLER);
}
void __hipladder_check_return() { note_return_from_main(CALLER); }

void* __wrap_memcpy(void* to, const void* from, std::size_t bytes) {
  on_range<Mode::read>(from, bytes, CALLER);
  on_range<Mode::write>(to, bytes, CALLER);
  return __real_memmove(to, from, bytes);
}
void* __wrap_memset(void* to, int byte, std::size_t bytes) {
  on_range<Mode::write>(to, bytes, CALLER);
  return __real_memset(to, byte, bytes);
}

int __real_memcmp(const void* a, const void* b, std::size_t bytes);
int __wrap_memcmp(const void* a, const void* b, std::size_t bytes) {
  on_range<Mode::read>(a, bytes, CALLER);
  on_range<Mode::read>(b, bytes, CALLER);
  return __real_memcmp(a, b, bytes);
}

// The __tsan_ names are what clang calls from version 16 on.
[[gnu::alias("__wrap_memcpy")]] void* __wrap_memmove(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memcpy")]] void* __tsan_memmove(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memcpy")]] void* __tsan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memset")]] void* __tsan_memset(void*, int, std::size_t);

// malloc, new and new[], and what undoes them.
ALLOCATION_HOOK(malloc)
ALLOCATION_HOOK(_Znwm)
ALLOCATION_HOOK(_Znam)
void* __real_calloc(std::size_t count, std::size_t bytes);
void* __wrap_calloc(std::size_t count, std::size_t bytes) {
  return note_host_block(__real_calloc(count, bytes), count * bytes);
}
void* __real_realloc(void* block, std::size_t bytes);
void* __wrap_realloc(void* block, std::size_t bytes) {
  forget_host_block(block);
  return note_host_block(__real_realloc(block, bytes), bytes);
}
void* __real_aligned_alloc(std::size_t alignment, std::size_t bytes);
void* __wrap_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return note_host_block(__real_aligned_alloc(alignment, bytes), bytes);
}
int __real_posix_memalign(void** block, std::size_t alignment, std::size_t bytes);
int __wrap_posix_memalign(void** block, std::size_t alignment, std::size_t bytes) {
  const int error = __real_posix_memalign(block, alignment, bytes);
  if (error == 0) note_host_block(*block, bytes);
  return error;
}
RELEASE_HOOK(free, free)
RELEASE_HOOK(_ZdlPv, _ZdlPv)
RELEASE_HOOK(_ZdlPvm, _ZdlPv)
RELEASE_HOOK(_ZdaPv, _ZdaPv)
RELEASE_HOOK(_ZdaPvm, _ZdaPv)

}  // extern "C"
// NOLINTEND(readability-redundant-declaration)
