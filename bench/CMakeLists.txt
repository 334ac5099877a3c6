# Nothing here is in the default build: `./run <name>` asks for it.

if(HIPLADDER_PLATFORM STREQUAL "nvidia")
  set(peers DEVICE_SOURCES peers/whole_array.cpp peers/cub.cpp)
elseif(HIPLADDER_PLATFORM STREQUAL "amd")
  set(peers DEVICE_SOURCES peers/whole_array.cpp peers/rocprim.cpp)
else()
  set(peers peers/none.cpp)
endif()
add_module(hipladder_bench SOURCES checks.cpp race.cpp ${peers} LINK hipladder_hip hipladder_verify)

add_executable(tile_sweep)
hipladder_configure_target(tile_sweep PRIVATE DEVICE_SOURCES tile_sweep/main.cpp LINK hipladder_bench)
set(programs tile_sweep)

if(HIPLADDER_PLATFORM MATCHES "cpu$")
  add_executable(runtime_bench)
  hipladder_configure_target(runtime_bench PRIVATE DEVICE_SOURCES runtime_bench/main.cpp)
  list(APPEND programs runtime_bench)
endif()

find_package(benchmark QUIET)
if(benchmark_FOUND)
  set(library_benches library_bench)
  if(HIPLADDER_PLATFORM STREQUAL "nvidia")
    list(APPEND library_benches library_bench_portable)
  endif()
  foreach(name IN LISTS library_benches)
    add_executable(${name})
    hipladder_configure_target(${name} PRIVATE SOURCES library_bench/main.cpp
      DEVICE_SOURCES library_bench/races.cpp LINK hipladder_bench benchmark::benchmark)
  endforeach()
  if(TARGET library_bench_portable)
    # Without Hopper's features, which is the path that AMD takes.
    target_compile_definitions(library_bench_portable PRIVATE HIPLADDER_PORTABLE)
  endif()
  list(APPEND programs ${library_benches})
endif()

set_target_properties(${programs} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
