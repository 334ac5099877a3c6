if(NOT TARGET hipcheck)
  return()
endif()

add_unit_tests(checker_tests
  SOURCES checker_test.cpp DEVICE_SOURCES divergence_test.cpp fences_test.cpp memory_test.cpp oracle_test.cpp
          races_test.cpp streams_test.cpp
  LINK hipladder_checked_runtime)
target_compile_options(checker_tests PRIVATE -Wno-shadow)

find_package(nlohmann_json REQUIRED)
add_unit_tests(hipcheck_tests SOURCES order_test.cpp page_test.cpp tool_test.cpp verdict_test.cpp
  LINK hipcc_cpu_parts hipladder_common nlohmann_json::nlohmann_json)
add_dependencies(hipcheck_tests hipcheck)
target_compile_options(hipcheck_tests PRIVATE -O0)
target_compile_definitions(hipcheck_tests PRIVATE
  HIPCHECK="$<TARGET_FILE:hipcheck>" PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs"
  COMPILER="${CMAKE_CXX_COMPILER}" CLANG="${HIPLADDER_CLANG}" CMAKE="${CMAKE_COMMAND}"
  BUILD_FOLDER="${PROJECT_BINARY_DIR}")
