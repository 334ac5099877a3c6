# Finds ROCm's HIP for cmake/Library.cmake, and sets hipladder_architectures.

hipladder_kind_of_compiler(kind ${CMAKE_CXX_COMPILER})
if(hipladder_is_own_build)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(hipladder_problem "The amd platform needs hipcc or ROCm's clang++, not ${CMAKE_CXX_COMPILER}.")
    return()
  endif()
elseif(NOT kind MATCHES "hipcc|amdclang")
  hipladder_find_amd_compiler()
  if(NOT HIPLADDER_HIPCC)
    set(hipladder_problem "hipladder's amd platform needs hipcc or amdclang++. Install ROCm, or \
your distribution's hipcc package, and set ROCM_PATH if it is not in /opt/rocm.")
    return()
  endif()
  hipladder_missing_cxx_library(hipladder_problem ${HIPLADDER_HIPCC})
  if(hipladder_problem)
    string(APPEND hipladder_problem .)
    return()
  endif()
  set(hipladder_gpu_compiler ${HIPLADDER_HIPCC})
  set(CMAKE_CXX_COMPILER ${HIPLADDER_HIPCC})  # For the checks below; the user's scope keeps its own.
endif()

include(${CMAKE_CURRENT_LIST_DIR}/architectures.cmake)

# Of several ROCm installs, the libraries must come from the compiler's own.
list(APPEND CMAKE_PREFIX_PATH ${ROCM_PATH} $ENV{ROCM_PATH})
file(REAL_PATH ${CMAKE_CXX_COMPILER} compiler)  # AMD's packages link to it from /usr/bin.
if(compiler MATCHES "^(.+)/bin/[^/]+$")
  string(REGEX REPLACE "(/lib)?/llvm$" "" compiler_folder "${CMAKE_MATCH_1}")
  list(APPEND CMAKE_PREFIX_PATH ${compiler_folder})
endif()
hipladder_rocm_folders(folders)
list(APPEND CMAKE_PREFIX_PATH ${folders})

# Debian's clang does not find Debian's HIP unaided.
set(hipladder_hip_flags "")
hipladder_amd_objection(objection ${CMAKE_CXX_COMPILER} gfx900)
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

# A user's project may have found HIP already, and chosen its GPUs then.
if(NOT TARGET hip::device)
  set(ENV{HCC_AMDGPU_TARGET} gfx900)  # Or hipcc looks for a GPU when the package asks its version.
  find_package(hip CONFIG QUIET)
endif()
if(NOT TARGET hip::device)
  set(hipladder_problem "hipladder's amd platform needs HIP's CMake package. Install ROCm \
(Debian: libamdhip64-dev), and set ROCM_PATH if it is not in /opt/rocm.")
  return()
endif()

set(hipladder_runtime_libraries hip::host)
if(hipladder_gpu_compiler)
  list(TRANSFORM hipladder_architectures PREPEND --offload-arch= OUTPUT_VARIABLE targets)
  # CMake leaves out what is the default of the user's compiler, which need not be hipcc's.
  list(APPEND hipladder_gpu_compiler ${hipladder_hip_flags} ${targets} -std=gnu++17 -fPIC -x hip)
else()
  set(hipladder_device_libraries hip::device)
  list(TRANSFORM hipladder_hip_flags REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:\\0>"
       OUTPUT_VARIABLE hipladder_device_options)
endif()
