# Runs before project(): hipcc becomes the C++ compiler, unless the user has named one.

set(hipladder_rocm_folders ${ROCM_PATH} $ENV{ROCM_PATH})
if(CMAKE_CXX_COMPILER)
  set(named_compiler ${CMAKE_CXX_COMPILER})
elseif("$ENV{CXX}" MATCHES "hipcc|clang")
  set(named_compiler $ENV{CXX})
else()
  find_program(HIPLADDER_HIPCC hipcc HINTS ${hipladder_rocm_folders} /opt/rocm PATH_SUFFIXES bin)
  if(NOT HIPLADDER_HIPCC)
    message(FATAL_ERROR "The amd platform needs hipcc. Install ROCm, or your distribution's hipcc "
                        "package, and set ROCM_PATH if it is not in /opt/rocm.")
  endif()
  set(CMAKE_CXX_COMPILER ${HIPLADDER_HIPCC})
  set(named_compiler ${HIPLADDER_HIPCC})
endif()

# Of several ROCm installs, the libraries must come from the compiler's own.
if(named_compiler MATCHES "^(.+)/bin/[^/]+$")
  string(REGEX REPLACE "(/lib)?/llvm$" "" compiler_folder "${CMAKE_MATCH_1}")
  list(APPEND hipladder_rocm_folders ${compiler_folder})
endif()
list(APPEND CMAKE_PREFIX_PATH ${hipladder_rocm_folders} /opt/rocm)

# With no target, hipcc goes looking for a GPU, even in CMake's tests of the compiler.
set(ENV{HCC_AMDGPU_TARGET} gfx900)
