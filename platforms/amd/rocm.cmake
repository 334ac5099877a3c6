# Finds HIP, rocPRIM and the HSA runtime, and sets hipladder_architectures.

include(${CMAKE_CURRENT_LIST_DIR}/architectures.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/code_objects.cmake)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "The amd platform needs hipcc or ROCm's clang++, not ${CMAKE_CXX_COMPILER}.")
endif()

# Debian's clang does not find Debian's HIP unaided.
set(hipladder_hip_flags "")
hipladder_amd_objection(objection gfx900)
file(GLOB debian_device_libraries /usr/lib/*/amdgcn/bitcode)
if(objection AND debian_device_libraries)
  execute_process(COMMAND hipconfig --version OUTPUT_VARIABLE version)
  string(REGEX MATCH "[0-9.]+" version "${version}")
  set(hipladder_hip_flags
      --rocm-path=/usr --hip-version=${version} --hip-device-lib-path=${debian_device_libraries})
endif()
set(hipladder_hip_flags "${hipladder_hip_flags}" CACHE INTERNAL "")

hipladder_choose_amd_architectures(hipladder_architectures ${hipladder_hip_flags})
set(hipladder_architectures "${hipladder_architectures}" CACHE INTERNAL "")

# HIP's package reads one of these, depending on its release, and caches it. A cached copy would
# outlast the user's next choice, so each gets an empty cache entry for the variable to hide.
foreach(name IN ITEMS GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS)
  set(${name} "" CACHE STRING "See GPU_TARGETS")
  set(${name} ${hipladder_architectures})
endforeach()

find_package(hip REQUIRED CONFIG)
find_package(rocprim REQUIRED CONFIG)
find_package(hsa-runtime64 REQUIRED CONFIG)

# HIP's headers come with it, for the host's side of a kernel's header, but not HIP's library.
add_library(hipladder_hsa_runtime INTERFACE)
target_link_libraries(hipladder_hsa_runtime INTERFACE hsa-runtime64::hsa-runtime64)
target_include_directories(hipladder_hsa_runtime SYSTEM INTERFACE ${hip_INCLUDE_DIRS})
target_compile_definitions(hipladder_hsa_runtime INTERFACE __HIP_PLATFORM_AMD__=1)
target_link_options(hipladder_hsa_runtime INTERFACE LINKER:--as-needed)  # hipcc always adds HIP.
