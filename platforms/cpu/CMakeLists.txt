# hipladder_cpu_runtime, and hipcc-cpu, which compiles kernels for it.

if(NOT PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INSTALL_LIBDIR lib)
  set(CMAKE_INSTALL_INCLUDEDIR include)
endif()
find_package(Threads REQUIRED)
# A parent's warnings, which may be errors, are for its own code.
set(hipladder_warnings $<IF:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,-Wall$<SEMICOLON>-Wextra$<SEMICOLON>-Wshadow,-w>)

add_library(hipladder_cpu_runtime STATIC
  ../host/limits.cpp hipcc-cpu/subprocess.cpp src/block.cpp src/code.cpp src/code_object.cpp src/device.cpp
  src/error.cpp src/graph.cpp src/grid.cpp src/launch.cpp src/machine.cpp src/memory.cpp src/memory_variants.cpp
  src/module.cpp src/occupancy.cpp src/pool.cpp src/position.cpp src/rtc.cpp src/spin_watchdog.cpp src/stream.cpp
  src/symbols.cpp src/wave.cpp src/worker_pool.cpp)
set_target_properties(hipladder_cpu_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}>)
target_compile_features(hipladder_cpu_runtime PUBLIC cxx_std_17)
target_compile_definitions(hipladder_cpu_runtime INTERFACE __HIP_PLATFORM_AMD__)
target_include_directories(hipladder_cpu_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(hipladder_cpu_runtime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
include(../check/flags.cmake)
target_link_options(hipladder_cpu_runtime INTERFACE ${export_flags})
target_compile_options(hipladder_cpu_runtime PRIVATE ${hipladder_warnings} -fno-semantic-interposition)
set_property(SOURCE src/position.cpp PROPERTY COMPILE_OPTIONS -g -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.
             -ffile-prefix-map=${PROJECT_BINARY_DIR}=.)
# A debug build still schedules quickly.
set_property(SOURCE src/block.cpp src/wave.cpp PROPERTY COMPILE_OPTIONS -O2)

# Their time goes to the compiler that they run.
set_property(SOURCE hipcc-cpu/subprocess.cpp src/rtc.cpp PROPERTY COMPILE_OPTIONS -O0)

if(PROJECT_IS_TOP_LEVEL)
  find_path(HIPLADDER_HSA_INCLUDE hsa/hsa_ext_amd.h HINTS ENV ROCM_PATH /opt/rocm /opt/rocm/core PATH_SUFFIXES include)
  if(HIPLADDER_HSA_INCLUDE)
    add_subdirectory(hsa)
  else()
    message(STATUS "HSA is left out: it needs AMD's headers (Debian: libhsa-runtime-dev)")
  endif()
endif()

# hipladder_hipcc_cpu: the command that takes the place of the C++ compiler, for files with kernels.
if(CMAKE_CROSSCOMPILING)
  find_program(HIPLADDER_HIPCC_CPU hipcc-cpu REQUIRED DOC "A hipcc-cpu that runs on the build machine")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -dumpmachine OUTPUT_VARIABLE triple OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(hipladder_hipcc_cpu ${HIPLADDER_HIPCC_CPU} --target=${triple} PARENT_SCOPE)
else()
  add_subdirectory(passes)
  add_subdirectory(hipcc-cpu)
  set(hipladder_hipcc_cpu ${PROJECT_BINARY_DIR}/bin/hipcc-cpu PARENT_SCOPE)
endif()
