# Finds CUDA for cmake/Library.cmake, and puts HIP's names over it.

find_package(CUDAToolkit QUIET)
if(NOT CUDAToolkit_FOUND)
  set(hipladder_problem "hipladder's nvidia platform needs the CUDA toolkit. Install it, and put \
its bin folder on the PATH.")
  return()
endif()

set(hipladder_runtime_headers ${hipladder_nvidia_headers})
if(CMAKE_CUDA_RUNTIME_LIBRARY MATCHES "^(Shared|SHARED|shared)$")
  set(hipladder_runtime_libraries CUDA::cudart)
else()
  set(hipladder_runtime_libraries CUDA::cudart_static)
endif()

# As in HIP, kernels may then call constexpr functions and take device lambdas.
set(flags --expt-relaxed-constexpr --extended-lambda)
list(TRANSFORM flags REPLACE ".+" "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:\\0>"
     OUTPUT_VARIABLE hipladder_device_options)
# CMake refuses the feature in a folder that has not enabled CUDA.
set(hipladder_device_features $<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_17>)

if(hipladder_is_own_build)
  return()
endif()

foreach(choice IN ITEMS "${CMAKE_CUDA_ARCHITECTURES}" "$ENV{CUDAARCHS}" "${hipladder_nvidia_gpus}" 90)
  set(targets ${choice})
  if(targets)
    break()
  endif()
endforeach()
list(TRANSFORM targets REPLACE "^([0-9]+[a-z]?)$" "-gencode=arch=compute_\\1,code=[compute_\\1,sm_\\1]")
list(TRANSFORM targets REPLACE "^(.+)-real$" "-gencode=arch=compute_\\1,code=sm_\\1")
list(TRANSFORM targets REPLACE "^(.+)-virtual$" "-gencode=arch=compute_\\1,code=compute_\\1")
list(TRANSFORM targets PREPEND -arch= REGEX "^[a-z]")  # native, all or all-major
set(hipladder_gpu_compiler ${CUDAToolkit_NVCC_EXECUTABLE} -forward-unknown-to-host-compiler
    -ccbin=${CMAKE_CXX_COMPILER} ${targets} ${flags} -x cu)
