# CMake's own rules serve, once it knows the flags that hipcc-cpu shares with g++.
include(Compiler/GNU)
__compiler_gnu(HIP)
include(Platform/Linux-GNU)
__linux_compiler_gnu(HIP)
set(_CMAKE_COMPILE_AS_HIP_FLAG "-x hip")
set(CMAKE_HIP_RUNTIME_LIBRARY_DEFAULT "")
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET "")  # Or CMake would look for ROCm's.
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES OFF)
endif()
include(${CMAKE_ROOT}/Modules/CMakeHIPInformation.cmake)
