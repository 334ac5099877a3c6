find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_module(hipladder_common
  SOURCES command_line.cpp device_info.cpp memory_need.cpp options.cpp program.cpp progress.cpp
          report.cpp timing.cpp
  LINK fmt::fmt Threads::Threads hipladder_host)
target_link_libraries(hipladder_common PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS HIPLADDER_VERSION="${PROJECT_VERSION}")
# These are mostly CLI11 and JSON, which run once. Optimising them would double the first build.
set_property(SOURCE command_line.cpp report.cpp APPEND PROPERTY COMPILE_OPTIONS -O0)

add_module(hipladder_hip
  SOURCES hip/check.cpp hip/devices.cpp hip/hip_sample.cpp hip/stream.cpp
  LINK hipladder_common hipladder_platform)

if(TARGET hipladder_hsa_runtime)
  add_subdirectory(hsa)
endif()

add_subdirectory(arrays)
add_subdirectory(image)
add_subdirectory(keys)
add_subdirectory(mpi)

add_module(hipladder_sorting
  SOURCES sorting/results.cpp sorting/row_options.cpp sorting/sort_options.cpp
  LINK hipladder_keys hipladder_verify)
