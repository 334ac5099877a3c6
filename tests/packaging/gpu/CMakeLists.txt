# A project that knows only C++, and reaches hipladder::sort through a library of its own.
cmake_minimum_required(VERSION 3.21)
project(gpu CXX)
add_subdirectory(../../.. hipladder)

add_compile_options(-Wall -Wpedantic -Werror -Og)

add_library(wrapper INTERFACE)
target_link_libraries(wrapper INTERFACE $<BUILD_INTERFACE:hipladder::sort>)

add_library(kernels STATIC kernels.cpp)
target_link_libraries(kernels PRIVATE wrapper)
target_compile_features(kernels PRIVATE cxx_std_20)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels)
