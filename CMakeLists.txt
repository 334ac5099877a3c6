cmake_minimum_required(VERSION 3.21)

# The platform decides the compiler, so it comes before project().
include(cmake/ChoosePlatform.cmake)
include(platforms/${HIPLADDER_PLATFORM}/compiler.cmake OPTIONAL)

project(hipladder VERSION 0.1.0 LANGUAGES CXX)
if(HIPLADDER_PLATFORM STREQUAL "nvidia")
  enable_language(CUDA)
endif()

foreach(language IN ITEMS CXX CUDA)
  set(CMAKE_${language}_STANDARD 17)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # Static libraries then compile side by side.
set_property(GLOBAL PROPERTY TARGET_MESSAGES OFF)

include(cmake/Targets.cmake)

add_subdirectory(platforms)
add_subdirectory(kernels)
add_subdirectory(verify)
add_subdirectory(common)
add_subdirectory(samples)
add_subdirectory(tools)
add_subdirectory(bench EXCLUDE_FROM_ALL)

enable_testing()
add_subdirectory(tests)
