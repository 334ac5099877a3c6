# hipladder_runtime and hipladder::sort, as a user's project gets them, and
# hipladder_vendor: rocPRIM or CUB, where there is one.

set(hipladder_is_own_build ON)
set(hipladder_headers ${PROJECT_SOURCE_DIR}/kernels/include)
set(hipladder_nvidia_headers ${CMAKE_CURRENT_SOURCE_DIR}/nvidia/include)
include(${PROJECT_SOURCE_DIR}/cmake/Library.cmake)
if(hipladder_problem)
  message(FATAL_ERROR "${hipladder_problem}")
endif()

add_library(hipladder_vendor INTERFACE)

add_library(hipladder_vendor_blas INTERFACE)  # amd/rocm.cmake adds rocBLAS.
if(TARGET CUDA::cublas)
  target_link_libraries(hipladder_vendor_blas INTERFACE CUDA::cublas)
  target_compile_definitions(hipladder_vendor_blas INTERFACE HIPLADDER_CUBLAS)
endif()

add_subdirectory(host)

if(HIPLADDER_PLATFORM STREQUAL "amd")
  include(amd/rocm.cmake)
  target_link_libraries(hipladder_vendor INTERFACE roc::rocprim)
  set(definitions HIPLADDER_ON_AMD)
  list(TRANSFORM hipladder_architectures PREPEND --offload-arch= OUTPUT_VARIABLE targets)
  set(file_compiler ${CMAKE_CXX_COMPILER} ${hipladder_hip_flags} ${targets} --hip-link -x hip)
  # From ROCm 7 on, hipRTC is only in a library of its own. Early releases have no such library.
  get_target_property(hip_library hip::amdhip64 LOCATION)
  cmake_path(REPLACE_FILENAME hip_library libhiprtc.so OUTPUT_VARIABLE rtc_library)
  if(EXISTS ${rtc_library})
    list(APPEND file_compiler -lhiprtc)
  endif()
  set(device_compiler ${CMAKE_CXX_COMPILER} ${hipladder_hip_flags})
  set(gpus ${hipladder_architectures})
  list(GET targets 0 file_target)
elseif(HIPLADDER_PLATFORM STREQUAL "nvidia")
  list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^[0-9]" "sm_\\0"
       OUTPUT_VARIABLE hipladder_architectures)
  set(definitions HIPLADDER_ON_NVIDIA)
  set(file_compiler ${CMAKE_CUDA_COMPILER} -arch=native --expt-relaxed-constexpr --extended-lambda
                    -I${hipladder_nvidia_headers} -x cu)
elseif(HIPLADDER_PLATFORM STREQUAL "hip-cpu")
  set(hipladder_architectures ${CMAKE_SYSTEM_PROCESSOR})
else()
  add_subdirectory(cpu)
  set(hipladder_hipcc_cpu ${hipladder_hipcc_cpu} PARENT_SCOPE)
  option(HIPLADDER_CHECK "Run every kernel under the kernel checker" OFF)
  add_subdirectory(check)
  if(HIPLADDER_CHECK)
    target_link_libraries(hipladder_runtime INTERFACE hipladder_checked_runtime)
    set(hsa hipladder_checked_hsa)
  else()
    target_link_libraries(hipladder_runtime INTERFACE hipladder_cpu_runtime)
    set(hsa hipladder_cpu_hsa)
  endif()
  if(TARGET ${hsa} AND TARGET hipcc-cpu)
    add_library(hipladder_hsa_runtime INTERFACE)
    target_link_libraries(hipladder_hsa_runtime INTERFACE ${hsa} hipladder_runtime)
  endif()
  set(hipladder_architectures ${CMAKE_SYSTEM_PROCESSOR})
  set(file_compiler ${PROJECT_BINARY_DIR}/bin/hipcc-cpu)
  set(device_compiler ${file_compiler})
  set(gpus gfx942 gfx1100)

  # All that hipcc-cpu may be asked to link.
  add_custom_target(cpu_libraries)
  foreach(library IN ITEMS hipladder_checker hipladder_cpu_hsa hipladder_checked_hsa)
    if(TARGET ${library})
      add_dependencies(cpu_libraries ${library})
    endif()
  endforeach()
endif()

if(TARGET hipladder_hsa_runtime)
  set(hipladder_code_object_compiler ${device_compiler} --cuda-device-only --no-gpu-bundle-output -c CACHE INTERNAL "")
  set(hipladder_code_object_gpus ${gpus} CACHE INTERNAL "")
  include(${PROJECT_SOURCE_DIR}/cmake/CodeObjects.cmake)
endif()

# The commands of `./run FILE`, with a word on each line. An HSA program needs the second too.
set(code_object_compiler ${hipladder_code_object_compiler} ${file_target})
foreach(command IN ITEMS file_compiler code_object_compiler)
  string(JOIN "\n" words ${${command}} -std=c++17 -O2 -I${hipladder_headers})
  file(WRITE ${PROJECT_BINARY_DIR}/${command} "${words}\n")
endforeach()
add_custom_target(file_compiler)
if(TARGET hipcc-cpu)
  add_dependencies(file_compiler hipcc-cpu)
endif()

if(HIPLADDER_CHECK)
  add_dependencies(file_compiler hipladder_checker)
endif()

add_module(hipladder_platform SOURCES describe.cpp LINK hipladder_runtime)
list(JOIN hipladder_architectures "," architectures)
target_compile_definitions(hipladder_platform PRIVATE ${definitions}
  HIPLADDER_PLATFORM="${HIPLADDER_PLATFORM}" HIPLADDER_ARCHITECTURES="${architectures}")
