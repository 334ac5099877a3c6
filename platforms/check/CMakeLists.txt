# hipladder_checker          the CPU runtime, with the kernel checker watching it
# hipladder_checked_runtime  the same, and whatever links it is compiled for the checker
# hipladder_checked_hsa      the HSA runtime over that

include(flags.cmake)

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

# It runs blocks one at a time, and so has no workers.
get_target_property(shared_sources hipladder_cpu_runtime SOURCES)
list(FILTER shared_sources EXCLUDE REGEX "grid|spin_watchdog|worker_pool")
list(TRANSFORM shared_sources PREPEND ../cpu/)
add_module(hipladder_checker SOURCES
  buffers.cpp clock.cpp finding.cpp footprints.cpp hooks.cpp host_access.cpp host_blocks.cpp host_hooks.cpp image.cpp
  kernel_access.cpp knowledge.cpp launch.cpp order.cpp process.cpp profile.cpp races.cpp report.cpp rings.cpp shadow.cpp
  skipped_barrier.cpp source.cpp spins.cpp streams.cpp turns.cpp watchdog.cpp diagnoses/hsa.cpp diagnoses/launches.cpp
  diagnoses/memory.cpp diagnoses/races.cpp diagnoses/threads.cpp ${shared_sources})
set_target_properties(hipladder_checker PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
target_compile_definitions(hipladder_checker PUBLIC HIPLADDER_CHECK __HIP_PLATFORM_AMD__ PRIVATE HIPLADDER_BUILDING_RUNTIME)
target_include_directories(hipladder_checker PUBLIC ../cpu/include PRIVATE ${HIPLADDER_LIBDW_INCLUDE})
# Without debug information, the checker's own frames stay out of its reports. Nor can it be built
# with a sanitizer, since hipcheck links it into programs that have none.
target_compile_options(hipladder_checker PRIVATE -O2 -g0 -fPIE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_libraries(hipladder_checker
  PRIVATE Threads::Threads ${HIPLADDER_LIBDW} ${CMAKE_DL_LIBS} rt)
target_link_options(hipladder_checker INTERFACE ${check_link_flags} ${export_flags})
if(HIPLADDER_HSA_INCLUDE)
  add_hsa_runtime(hipladder_checked_hsa hipladder_checker)
endif()

if(TARGET hipcc-cpu AND NOT HIPLADDER_CHECK)
  install_if_built(hipladder_checker)
endif()

add_library(hipladder_checked_runtime INTERFACE)
target_link_libraries(hipladder_checked_runtime INTERFACE hipladder_checker)
target_compile_options(hipladder_checked_runtime INTERFACE ${check_flags})
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  list(JOIN check_clang_flags " " own_flags)
  target_compile_options(hipladder_checked_runtime INTERFACE "SHELL:${own_flags}")
else()
  # clang-tidy and editors would refuse g++'s own flags, but pass over a file of them.
  list(FILTER check_gcc_flags EXCLUDE REGEX "^-g")
  list(JOIN check_gcc_flags " " own_flags)
  set(specs ${CMAKE_CURRENT_BINARY_DIR}/check.specs)
  file(CONFIGURE OUTPUT ${specs} CONTENT "*cc1plus:\n+ ${own_flags}\n")
  target_compile_options(hipladder_checked_runtime INTERFACE
    -g1 -specs=${specs} -Wno-unused-command-line-argument)
endif()
