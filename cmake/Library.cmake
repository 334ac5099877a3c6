# Defines the library for HIPLADDER_PLATFORM: in our build, in a parent project and in the package.
#
#   hipladder_runtime   HIP's host API. On cpu, the includer links a runtime into it.
#   hipladder::sort     that, the headers, and what a source file with kernels needs
#
# Reads hipladder_headers, hipladder_nvidia_headers, hipladder_hipcc_cpu and hipladder_is_own_build. If the platform
# cannot be used, it defines nothing and says why in hipladder_problem.

foreach(name IN ITEMS problem runtime_libraries runtime_headers device_libraries device_options
                      device_features gpu_compiler)
  set(hipladder_${name} "")
endforeach()
if(NOT HIPLADDER_PLATFORM STREQUAL "cpu")
  include(${CMAKE_CURRENT_LIST_DIR}/../platforms/${HIPLADDER_PLATFORM}/hip.cmake)
elseif(NOT hipladder_is_own_build)
  # -O0 leaves it to the build's type whether to optimise.
  set(hipladder_gpu_compiler ${hipladder_hipcc_cpu} -O0 --compiler ${CMAKE_CXX_COMPILER})
endif()
if(hipladder_problem)
  string(APPEND hipladder_problem " To run without a GPU, configure with -DHIPLADDER_PLATFORM=cpu.")
  return()
endif()

if(hipladder_is_own_build)
  add_library(hipladder_runtime INTERFACE)
  add_library(hipladder_sort INTERFACE)
  add_library(hipladder::sort ALIAS hipladder_sort)
  set(hipladder_target hipladder_sort)
else()
  # An imported target's headers raise no warnings, and a user can export a target that links it.
  add_library(hipladder_runtime INTERFACE IMPORTED GLOBAL)
  add_library(hipladder::sort INTERFACE IMPORTED GLOBAL)
  set(hipladder_target hipladder::sort)
endif()

target_include_directories(hipladder_runtime INTERFACE ${hipladder_runtime_headers})
target_link_libraries(hipladder_runtime INTERFACE ${hipladder_runtime_libraries})

target_include_directories(${hipladder_target} INTERFACE ${hipladder_headers})
target_compile_features(${hipladder_target} INTERFACE cxx_std_17 ${hipladder_device_features})
target_compile_options(${hipladder_target} INTERFACE ${hipladder_device_options})
target_link_libraries(${hipladder_target} INTERFACE hipladder_runtime ${hipladder_device_libraries})
if(HIPLADDER_PORTABLE)
  target_compile_definitions(${hipladder_target} INTERFACE HIPLADDER_PORTABLE)
endif()

if(hipladder_gpu_compiler)
  include(${CMAKE_CURRENT_LIST_DIR}/GpuCompiler.cmake)
  hipladder_use_gpu_compiler(${hipladder_gpu_compiler})
endif()
