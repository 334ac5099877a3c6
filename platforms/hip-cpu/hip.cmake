# Finds HIP-CPU for cmake/Library.cmake.

# HIP-CPU's package uses these two without finding them.
find_package(Threads QUIET)
find_package(TBB QUIET)
if(TBB_FOUND)
  find_package(hip_cpu_rt QUIET)
endif()
if(NOT TARGET hip_cpu_rt::hip_cpu_rt)
  set(hipladder_problem "hipladder's hip-cpu platform needs oneTBB and AMD's HIP-CPU. Install \
them, and add HIP-CPU's prefix to CMAKE_PREFIX_PATH.")
  return()
endif()

set(hipladder_runtime_libraries hip_cpu_rt::hip_cpu_rt)
