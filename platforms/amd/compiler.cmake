# Runs before project(): hipcc becomes the C++ compiler, unless the user has named one.

if(NOT CMAKE_CXX_COMPILER AND NOT "$ENV{CXX}" MATCHES "hipcc|clang")
  find_program(HIPLADDER_HIPCC hipcc HINTS ${ROCM_PATH} $ENV{ROCM_PATH} /opt/rocm PATH_SUFFIXES bin)
  if(NOT HIPLADDER_HIPCC)
    message(FATAL_ERROR "The amd platform needs hipcc. Install ROCm, or your distribution's hipcc "
                        "package, and set ROCM_PATH if it is not in /opt/rocm.")
  endif()
  set(CMAKE_CXX_COMPILER ${HIPLADDER_HIPCC})
endif()

# With no target, hipcc goes looking for a GPU, even in CMake's tests of the compiler.
set(ENV{HCC_AMDGPU_TARGET} gfx900)
