# How the host's code is built for the checker. Device code gets its hooks from hipcc-cpu's passes.

# Enough optimisation for speed, but none that adds, drops or merges loads and stores.
set(check_flags -O1 -fsanitize=thread -fno-strict-aliasing -fno-optimize-sibling-calls
  -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -fno-builtin-memcmp -U_FORTIFY_SOURCE)
set(check_gcc_flags -g1 -Wno-tsan --param=tsan-instrument-func-entry-exit=0
  --param=tsan-distinguish-volatile=1)
set(check_clang_flags -gline-tables-only -gdwarf-4 -fno-sanitize-thread-func-entry-exit
  -mllvm -tsan-distinguish-volatile=1)
set(check_link_flags memcpy memmove memset memcmp malloc calloc realloc aligned_alloc posix_memalign free
  _Znwm _Znam _ZdlPv _ZdlPvm _ZdaPv _ZdaPvm)
list(TRANSFORM check_link_flags PREPEND -Wl,--wrap=)

# What the kernels of a code object call in the program that loads it, with or without the checker.
set(export_flags __hipladder_callee __hipladder_check_* __hipladder_is_* __hipladder_nanoseconds __hipladder_refuse
  __hipladder_touch __hipladder_trap __wrap_* hipladder_block hipladder_is_profiling hipladder_rank threadIdx)
list(TRANSFORM export_flags PREPEND -Wl,--export-dynamic-symbol=)
