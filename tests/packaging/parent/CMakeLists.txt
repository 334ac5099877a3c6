# Takes hipladder in from a URL, and checks that nothing else came with it.
cmake_minimum_required(VERSION 3.21)
project(parent CXX)
include(FetchContent)
enable_testing()

# Stricter and older than hipladder's own settings.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror$<SEMICOLON>-Wpadded>)
set(CMAKE_CXX_STANDARD 14)

function(describe_settings result)
  get_property(description GLOBAL PROPERTY TARGET_MESSAGES)
  foreach(name IN ITEMS BUILD_TESTING CMAKE_BUILD_TYPE CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS
                        CMAKE_CXX_STANDARD CMAKE_INSTALL_LIBDIR CMAKE_PROJECT_VERSION CPACK_GENERATOR)
    string(APPEND description " ${name}=${${name}}")
  endforeach()
  set(${result} "${description}" PARENT_SCOPE)
endfunction()

function(expect_only_library_targets folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets hipladder_cpu_runtime hipladder_passes hipladder_device_library
                           hipcc_cpu_parts hipcc-cpu)
  if(targets)
    message(FATAL_ERROR "hipladder added the targets ${targets}")
  endif()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    expect_only_library_targets(${child})
  endforeach()
endfunction()

describe_settings(before)
FetchContent_Declare(hipladder GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(hipladder)
describe_settings(after)

if(NOT before STREQUAL after)
  message(FATAL_ERROR "hipladder changed\n${before}\nto\n${after}")
endif()
if(COMMAND add_program)
  message(FATAL_ERROR "hipladder defined functions without its prefix")
endif()
expect_only_library_targets(${CMAKE_CURRENT_SOURCE_DIR})

add_executable(app ../plain/main.cpp)
target_link_libraries(app PRIVATE hipladder::sort)
install(TARGETS app)

# CMake refuses this unless it knows a name under which to export hipladder::sort.
add_library(wrapper INTERFACE)
target_link_libraries(wrapper INTERFACE hipladder::sort)
export(TARGETS wrapper FILE wrapper.cmake)
