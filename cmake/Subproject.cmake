# All that happens under FetchContent or add_subdirectory: hipladder::sort, and nothing that
# outlasts this folder's scope.

# With a VERSION, this would become the version of a parent project that has none.
project(hipladder LANGUAGES CXX)

set(hipladder_headers ${PROJECT_SOURCE_DIR}/kernels/include)
set(hipladder_nvidia_headers ${PROJECT_SOURCE_DIR}/platforms/nvidia/include)
if(HIPLADDER_PLATFORM STREQUAL "cpu")
  add_subdirectory(platforms/cpu EXCLUDE_FROM_ALL)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Library.cmake)
if(hipladder_problem)
  message(FATAL_ERROR "${hipladder_problem}")
endif()

if(HIPLADDER_PLATFORM STREQUAL "cpu")
  target_link_libraries(hipladder_runtime INTERFACE hipladder_cpu_runtime)
  # As an imported target's, its headers raise no warnings.
  target_include_directories(hipladder_runtime INTERFACE ${PROJECT_SOURCE_DIR}/platforms/cpu/include)
endif()
