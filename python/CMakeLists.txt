# The Python package's extension module. pip configures this folder, which uses the library as any
# other project would.
cmake_minimum_required(VERSION 3.21)
project(hipladder_python CXX)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # For a ROCm that is not on the loader's path.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)
add_subdirectory(.. library)
if(HIPLADDER_PLATFORM STREQUAL "hip-cpu")
  message(FATAL_ERROR "The Python package is for amd, nvidia and cpu. With no GPU, choose cpu.")
endif()

# The GPU's compiler gets these. Keys of one width share their kernels, so each width is one file.
add_library(jobs STATIC
  native/keys_64.cpp native/keys_32.cpp native/keys_16.cpp native/keys_8.cpp native/job.cpp)
target_link_libraries(jobs PRIVATE hipladder::sort)
if(HIPLADDER_PLATFORM STREQUAL "cpu")
  target_compile_options(jobs PRIVATE --one-device-pass)
endif()

nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS native/module.cpp)
target_link_libraries(_native PRIVATE jobs)
target_compile_definitions(_native PRIVATE HIPLADDER_PLATFORM="${HIPLADDER_PLATFORM}")
# Another module in the process may have its own copy of the library, or of the runtime.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)

foreach(target IN ITEMS jobs _native)
  target_include_directories(${target} PRIVATE ..)
  target_compile_options(${target} PRIVATE -Wall -Wextra)
endforeach()
install(TARGETS _native DESTINATION hipladder)
