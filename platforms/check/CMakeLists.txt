# hipladder_checker          the CPU runtime, with the kernel checker watching it
# hipladder_checked_runtime  the same, and whatever links it is compiled for the checker

# Enough optimisation for speed, but none that adds, drops or merges a kernel's loads and stores.
set(check_flags -O1 -fsanitize=thread,alignment,shift-exponent -fno-strict-aliasing -fno-optimize-sibling-calls
  -fstack-clash-protection -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset
  -fno-builtin-memcmp -U_FORTIFY_SOURCE)
# The C library's mathematics that stores through a pointer.
set(storing_functions frexp frexpf modf modff remquo remquof sincos sincosf)
list(TRANSFORM storing_functions PREPEND -fno-builtin- OUTPUT_VARIABLE unseen_stores)
list(APPEND check_flags ${unseen_stores})
set(check_gcc_flags -g1 -fsanitize=bounds-strict -Wno-tsan --param=tsan-instrument-func-entry-exit=0
  --param=tsan-distinguish-volatile=1 -finline-functions -finline-small-functions -fno-tree-sra
  -fno-tree-loop-im -fno-tree-sink -fno-aggressive-loop-optimizations)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  list(APPEND check_gcc_flags -mstringop-strategy=libcall)  # An inlined copy is not instrumented.
endif()
set(check_clang_flags -fsanitize=array-bounds -gline-tables-only -gdwarf-4 -fno-unroll-loops)
foreach(option IN ITEMS instrument-func-entry-exit=0 distinguish-volatile=1
                        instrument-read-before-write=1)
  list(APPEND check_clang_flags -mllvm -tsan-${option})
endforeach()
set(check_link_flags memcpy memmove memset memcmp malloc calloc realloc aligned_alloc posix_memalign free
  _Znwm _Znam _ZdlPv _ZdlPvm _ZdaPv _ZdaPvm ${storing_functions})
list(TRANSFORM check_link_flags PREPEND -Wl,--wrap=)
# The alignment of __shared__ arrays leaves a hole in the range that the loader would protect.
list(APPEND check_link_flags -Wl,-z,norelro)
configure_file(flags.hpp.in ${PROJECT_BINARY_DIR}/generated/platforms/check/flags.hpp @ONLY)

find_path(HIPLADDER_LIBDW_INCLUDE elfutils/libdw.h)
find_library(HIPLADDER_LIBDW dw)
if(NOT (HIPLADDER_LIBDW_INCLUDE AND HIPLADDER_LIBDW))
  if(HIPLADDER_CHECK)
    message(FATAL_ERROR "The kernel checker needs libdw: install libdw-dev")
  endif()
  message(STATUS "hipcheck is left out: it needs libdw")
  return()
endif()
find_package(Threads REQUIRED)
find_package(Boost 1.65 CONFIG REQUIRED COMPONENTS context)

# It runs blocks one at a time, and so has no workers.
get_target_property(shared_sources hipladder_cpu_runtime SOURCES)
list(FILTER shared_sources EXCLUDE REGEX "grid|spin_watchdog|worker_pool")
list(TRANSFORM shared_sources PREPEND ../cpu/)
add_module(hipladder_checker SOURCES
  hooks.cpp  # First, for the sake of its thread-local gap.
  buffers.cpp finding.cpp footprints.cpp host_access.cpp host_blocks.cpp image.cpp kernel_access.cpp
  launch.cpp order.cpp process.cpp profile.cpp races.cpp report.cpp shadow.cpp skipped_barrier.cpp
  source.cpp spins.cpp streams.cpp turns.cpp undefined.cpp watchdog.cpp diagnoses/launches.cpp
  diagnoses/memory.cpp diagnoses/races.cpp diagnoses/threads.cpp ${shared_sources})
set_target_properties(hipladder_checker PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
target_compile_definitions(hipladder_checker PUBLIC HIPLADDER_CHECK PRIVATE HIPLADDER_BUILDING_RUNTIME)
target_include_directories(hipladder_checker PUBLIC ../cpu/include PRIVATE ${HIPLADDER_LIBDW_INCLUDE})
# Without debug information, the checker's own frames stay out of its reports. Nor can it be built
# with a sanitizer, since hipcheck links it into programs that have none.
target_compile_options(hipladder_checker PRIVATE -O2 -g0 -fPIE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_libraries(hipladder_checker
  PRIVATE Boost::context Threads::Threads ${HIPLADDER_LIBDW} ${CMAKE_DL_LIBS} rt)
target_link_options(hipladder_checker INTERFACE ${check_link_flags})

add_library(hipladder_checked_runtime INTERFACE)
target_link_libraries(hipladder_checked_runtime INTERFACE hipladder_checker)
target_compile_options(hipladder_checked_runtime INTERFACE ${check_flags})
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  list(JOIN check_clang_flags " " own_flags)
  target_compile_options(hipladder_checked_runtime INTERFACE "SHELL:${own_flags}")
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
    # Otherwise it takes an array at the end of a struct to have any length.
    target_compile_options(hipladder_checked_runtime INTERFACE -fstrict-flex-arrays=1)
  endif()
else()
  # clang-tidy and editors would refuse g++'s own flags, but pass over a file of them.
  list(FILTER check_gcc_flags EXCLUDE REGEX "^-g")
  list(JOIN check_gcc_flags " " own_flags)
  set(specs ${CMAKE_CURRENT_BINARY_DIR}/check.specs)
  file(CONFIGURE OUTPUT ${specs} CONTENT "*cc1plus:\n+ ${own_flags}\n")
  target_compile_options(hipladder_checked_runtime INTERFACE
    -g1 -specs=${specs} -Wno-unused-command-line-argument)
endif()
