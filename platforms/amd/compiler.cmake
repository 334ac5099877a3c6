# Runs before project(): hipcc becomes the C++ compiler, unless the user has named one.

set(hipladder_rocm_folders ${ROCM_PATH} $ENV{ROCM_PATH} /opt/rocm)
list(APPEND CMAKE_PREFIX_PATH ${hipladder_rocm_folders})

if(NOT CMAKE_CXX_COMPILER AND NOT "$ENV{CXX}" MATCHES "hipcc|clang")
  find_program(HIPLADDER_HIPCC hipcc HINTS ${hipladder_rocm_folders} PATH_SUFFIXES bin)
  if(NOT HIPLADDER_HIPCC)
    message(FATAL_ERROR "The amd platform needs hipcc. Install ROCm, or your distribution's hipcc "
                        "package, and set ROCM_PATH if it is not in /opt/rocm.")
  endif()
  set(CMAKE_CXX_COMPILER ${HIPLADDER_HIPCC})
endif()

# GPU_TARGETS is ROCm's name for the list; the other two are its older name and CMake's.
foreach(choice IN ITEMS "${GPU_TARGETS}" "${AMDGPU_TARGETS}" "${CMAKE_HIP_ARCHITECTURES}"
                        "$ENV{GPU_TARGETS}" "${hipladder_amd_gpus}" "gfx90a;gfx1030")
  if(choice)
    string(REGEX REPLACE "[, ]+" ";" hipladder_architectures "${choice}")
    break()
  endif()
endforeach()
set(GPU_TARGETS "${hipladder_architectures}")
set(AMDGPU_TARGETS "${hipladder_architectures}")

# With no target, hipcc goes looking for a GPU, even in CMake's tests of the compiler.
list(GET GPU_TARGETS 0 first_target)
set(ENV{HCC_AMDGPU_TARGET} ${first_target})
