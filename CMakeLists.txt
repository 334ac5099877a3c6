cmake_minimum_required(VERSION 3.21)

project(hipladder VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Targets.cmake)

add_subdirectory(platforms/cpu)
add_subdirectory(verify)
add_subdirectory(common)

enable_testing()
add_subdirectory(tests)
