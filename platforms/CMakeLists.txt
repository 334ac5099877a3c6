# hipladder_runtime    HIP's host API, for any C++ compiler
# hipladder_device     what a source file with kernels needs besides
# hipladder_vendor     rocPRIM or CUB, where there is one

add_library(hipladder_runtime INTERFACE)
add_library(hipladder_device INTERFACE)
add_library(hipladder_vendor INTERFACE)
target_link_libraries(hipladder_device INTERFACE hipladder_runtime)

add_subdirectory(host)

if(HIPLADDER_PLATFORM STREQUAL "amd")
  include(amd/rocm.cmake)
  target_link_libraries(hipladder_runtime INTERFACE hip::host)
  target_link_libraries(hipladder_device INTERFACE hip::device)
  target_compile_options(hipladder_device INTERFACE ${hipladder_hip_flags})
  target_link_libraries(hipladder_vendor INTERFACE roc::rocprim)
  set(definitions HIPLADDER_ON_AMD)
elseif(HIPLADDER_PLATFORM STREQUAL "nvidia")
  find_package(CUDAToolkit REQUIRED)
  target_include_directories(hipladder_runtime INTERFACE nvidia/include)
  target_link_libraries(hipladder_runtime INTERFACE CUDA::cudart_static)
  # As in HIP, kernels may then call constexpr functions and take device lambdas.
  target_compile_options(hipladder_device INTERFACE
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda>")
  list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^[0-9]" "sm_\\0"
       OUTPUT_VARIABLE hipladder_architectures)
  set(definitions HIPLADDER_ON_NVIDIA)
elseif(HIPLADDER_PLATFORM STREQUAL "hip-cpu")
  # HIP-CPU's package uses these two without finding them.
  find_package(Threads REQUIRED)
  find_package(TBB REQUIRED)
  find_package(hip_cpu_rt REQUIRED)
  target_link_libraries(hipladder_runtime INTERFACE hip_cpu_rt::hip_cpu_rt)
  set(hipladder_architectures ${CMAKE_SYSTEM_PROCESSOR})
else()
  add_subdirectory(cpu)
  target_link_libraries(hipladder_runtime INTERFACE hipladder_cpu_runtime)
  set(hipladder_architectures ${CMAKE_SYSTEM_PROCESSOR})
endif()

add_module(hipladder_platform SOURCES describe.cpp LINK hipladder_runtime)
list(JOIN hipladder_architectures "," architectures)
target_compile_definitions(hipladder_platform PRIVATE ${definitions}
  HIPLADDER_PLATFORM="${HIPLADDER_PLATFORM}" HIPLADDER_ARCHITECTURES="${architectures}")
