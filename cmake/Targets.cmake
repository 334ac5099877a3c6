# The kinds of target that the project is made of.

# Gives `target` the project's warnings, and lets it include from the top: "common/error.hpp".
function(hipladder_own_code target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow)
endfunction()

# add_module(<name> SOURCES ... [LINK ...]): a static library.
function(add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  hipladder_own_code(${name})
endfunction()

# add_unit_tests(<name> SOURCES ... [LINK ...]): a GoogleTest program, each case a ctest test.
function(add_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
  hipladder_own_code(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()
