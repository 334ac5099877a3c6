# Runs before project(): finds nvcc, and targets the GPUs that are present.

if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(HIPLADDER_NVCC nvcc PATHS $ENV{CUDA_HOME} $ENV{CUDA_PATH} /usr/local/cuda /opt/cuda
               PATH_SUFFIXES bin)
  if(NOT HIPLADDER_NVCC)
    message(FATAL_ERROR "The nvidia platform needs nvcc. Install the CUDA toolkit, and put its bin "
                        "folder on the PATH.")
  endif()
  set(CMAKE_CUDA_COMPILER ${HIPLADDER_NVCC})
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  if(hipladder_nvidia_gpus)
    set(CMAKE_CUDA_ARCHITECTURES ${hipladder_nvidia_gpus})
  else()
    set(CMAKE_CUDA_ARCHITECTURES 90)
  endif()
endif()
