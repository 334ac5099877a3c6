# Finds the package in two folders, and links it into a shared library and into a program.
cmake_minimum_required(VERSION 3.21)
project(nested CXX)

find_package(hipladder 99 QUIET)
if(hipladder_FOUND)
  message(FATAL_ERROR "hipladder ${hipladder_VERSION} passed for version 99")
endif()

add_subdirectory(library)
add_subdirectory(app)
