cmake_minimum_required(VERSION 3.21)

include(cmake/ChoosePlatform.cmake)

if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()

option(HIPLADDER_LIBRARY_ONLY "Leave out the samples, tools and tests, and what they need" OFF)
option(HIPLADDER_PORTABLE "On NVIDIA, do without Hopper's features, as on AMD" OFF)
option(BUILD_TESTING "Build the tests" ON)

# The platform decides the compiler, so it comes before project().
if(NOT HIPLADDER_LIBRARY_ONLY)
  include(platforms/${HIPLADDER_PLATFORM}/compiler.cmake OPTIONAL)
endif()

project(hipladder VERSION 0.1.0 LANGUAGES CXX)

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

include(cmake/Install.cmake)
include(cmake/Targets.cmake)

if(HIPLADDER_LIBRARY_ONLY)
  # The rest of the library is headers.
  if(HIPLADDER_PLATFORM STREQUAL "cpu")
    add_subdirectory(platforms/cpu)
  endif()
else()
  if(HIPLADDER_PLATFORM STREQUAL "nvidia")
    enable_language(CUDA)
  endif()
  add_subdirectory(platforms)
  add_subdirectory(kernels)
  add_subdirectory(verify)
  add_subdirectory(common)
  add_subdirectory(samples)
  add_subdirectory(tools)
  add_subdirectory(bench EXCLUDE_FROM_ALL)

  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

include(cmake/Package.cmake)
