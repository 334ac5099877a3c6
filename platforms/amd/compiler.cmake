# Runs before project(): ROCm's compiler becomes the C++ compiler, unless the user has named one.

separate_arguments(compiler UNIX_COMMAND "$ENV{CXX}")
hipladder_kind_of_compiler(kind ${compiler})
if(NOT CMAKE_CXX_COMPILER AND NOT kind)
  hipladder_find_amd_compiler()
  if(NOT HIPLADDER_HIPCC)
    message(FATAL_ERROR "The amd platform needs hipcc or amdclang++. Install ROCm, or your "
                        "distribution's hipcc package, and set ROCM_PATH if it is not in /opt/rocm.")
  endif()
  set(CMAKE_CXX_COMPILER ${HIPLADDER_HIPCC})
endif()

if(CMAKE_CXX_COMPILER)
  set(compiler ${CMAKE_CXX_COMPILER})
endif()
hipladder_missing_cxx_library(problem "${compiler}")
if(problem)
  message(FATAL_ERROR "${problem}.")
endif()

# With no target, hipcc goes looking for a GPU, even in CMake's tests of the compiler.
set(ENV{HCC_AMDGPU_TARGET} gfx900)
