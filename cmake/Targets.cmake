# The kinds of target that the project is made of. Each takes
#
#   SOURCES          host code
#   DEVICE_SOURCES   code that defines or launches kernels
#   LINK             libraries
#   FOR_EACH_GPU     On the CPU device, one pass of the compiler otherwise serves both wave sizes.

# CMake gives a launcher the compiler's name, and then its command line.
function(hipladder_compile_with_hipcc_cpu target flags sources device_sources)
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER ${hipladder_hipcc_cpu} -O0 ${flags} --compiler)
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -xc++)
  set_property(SOURCE ${device_sources} APPEND PROPERTY COMPILE_OPTIONS -xhip)
  if(TARGET hipcc-cpu)
    add_dependencies(${target} hipcc-cpu)
    set(parts ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}/hipladder)
    set_property(SOURCE ${device_sources} APPEND PROPERTY OBJECT_DEPENDS ${parts}/passes.so ${parts}/device_library.bc)
  endif()
endfunction()

function(hipladder_configure_target target link_scope)
  cmake_parse_arguments(PARSE_ARGV 2 arg FOR_EACH_GPU "" "SOURCES;DEVICE_SOURCES;LINK")
  target_sources(${target} PRIVATE ${arg_SOURCES} ${arg_DEVICE_SOURCES})
  target_link_libraries(${target} ${link_scope} ${arg_LINK})
  # Includes start at the top: "platforms/host/error.hpp".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")

  if(arg_DEVICE_SOURCES AND NOT hipladder_checked_runtime IN_LIST arg_LINK)
    target_link_libraries(${target} ${link_scope} hipladder::sort hipladder_vendor)
  endif()
  if(HIPLADDER_PLATFORM STREQUAL "nvidia")
    set_property(SOURCE ${arg_DEVICE_SOURCES} PROPERTY LANGUAGE CUDA)
  elseif(HIPLADDER_PLATFORM STREQUAL "cpu" AND arg_DEVICE_SOURCES)
    set(flags "")
    if(NOT arg_FOR_EACH_GPU)
      list(APPEND flags --one-device-pass)
    endif()
    if(HIPLADDER_CHECK OR hipladder_checked_runtime IN_LIST arg_LINK)
      list(APPEND flags --check)
    endif()
    hipladder_compile_with_hipcc_cpu(${target} "${flags}" "${arg_SOURCES}" "${arg_DEVICE_SOURCES}")
  elseif(HIPLADDER_PLATFORM STREQUAL "amd")
    # hipcc would compile host code once more for every GPU. The source's own -xc++ is for a target
    # that inherits HIP's -x hip.
    target_compile_options(${target} PRIVATE -xc++ -Wno-unused-command-line-argument)
    set_property(SOURCE ${arg_SOURCES} APPEND PROPERTY COMPILE_OPTIONS -xc++)
    if(CMAKE_CXX_COMPILER MATCHES "hipcc[^/]*$")
      # hipcc's name for no GPU. Given no target at all, it goes looking for one on every call.
      target_compile_options(${target} PRIVATE --offload-arch=gfx000)
      target_link_options(${target} PRIVATE --offload-arch=gfx000)
    endif()
  endif()
endfunction()

# A static library.
function(add_module name)
  add_library(${name} STATIC)
  hipladder_configure_target(${name} PUBLIC ${ARGN})
endfunction()

# A program in bin/, which `./run <name>` builds and runs, and which is installed.
function(add_program name)
  add_executable(${name})
  hipladder_configure_target(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  install_if_built(${name})
endfunction()

# The folder samples/<name>: a library, <name>_sample, and a program made of it and main.cpp.
function(add_sample name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEVICE_SOURCES;LINK")
  list(TRANSFORM arg_SOURCES PREPEND ${name}/)
  list(TRANSFORM arg_DEVICE_SOURCES PREPEND ${name}/)
  if(arg_DEVICE_SOURCES)
    list(APPEND arg_LINK hipladder_hip)
  endif()
  add_module(${name}_sample ${arg_UNPARSED_ARGUMENTS} SOURCES ${arg_SOURCES} DEVICE_SOURCES ${arg_DEVICE_SOURCES}
             LINK hipladder_common ${arg_LINK})
  add_program(${name} SOURCES ${name}/main.cpp LINK ${name}_sample)
  add_dependencies(all_samples ${name})
endfunction()

# A GoogleTest program, each of whose cases is a ctest test. The target `tests` builds them all.
function(add_unit_tests name)
  # g++ and clang pass a matcher such as ElementsAre's in different ways, and the linker would mix
  # their copies of one template. So clang compiles all of a program that has kernels.
  if(HIPLADDER_PLATFORM STREQUAL "cpu" AND "DEVICE_SOURCES" IN_LIST ARGN)
    list(TRANSFORM ARGN REPLACE "^SOURCES$" DEVICE_SOURCES)
  endif()
  add_executable(${name})
  hipladder_configure_target(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  add_dependencies(tests ${name})
endfunction()
