# Nearly all the compile time is in here. Each file holds calls that share their kernels.
add_module(library_test_subjects
  DEVICE_SOURCES subjects/keys_8.cpp subjects/keys_16.cpp subjects/keys_64.cpp
                 subjects/partitioned_pairs.cpp subjects/record_keys.cpp subjects/record_values.cpp
                 subjects/sort_32.cpp subjects/stable_32.cpp)

add_module(library_test_harness
  SOURCES harness/experiment.cpp harness/key_type.cpp harness/reference.cpp harness/subject.cpp
          harness/trial.cpp
  LINK library_test_subjects hipladder_hip hipladder_verify GTest::gtest)

set(host_tests arguments_test.cpp guarantees_test.cpp harness_test.cpp pitched_test.cpp
               plan_test.cpp random_test.cpp real_keys_test.cpp rows_test.cpp scratch_test.cpp
               segments_test.cpp top_k_test.cpp zero_one_test.cpp gpu/graph_test.cpp)
set(device_tests algorithm_test.cpp examples_test.cpp in_kernel_test.cpp known_faults_test.cpp
                 launch_count_test.cpp)

if(HIPLADDER_PLATFORM MATCHES "cpu$")
  target_compile_options(library_test_subjects PRIVATE -O1)  # Much quicker to compile than -O3.
  set_property(SOURCE ${device_tests} gpu/huge_test.cpp APPEND PROPERTY COMPILE_OPTIONS -O1)
endif()
if(HIPLADDER_PLATFORM STREQUAL "hip-cpu")
  list(APPEND host_tests gpu/replay_without_graphs.cpp)
else()
  list(APPEND host_tests gpu/replay.cpp)
endif()

add_unit_tests(library_tests
  SOURCES ${host_tests} gpu/huge_test.cpp
  DEVICE_SOURCES ${device_tests}
  LINK library_test_harness hipladder_platform)

# These only hand out work, and GoogleTest's macros take long to optimise.
set_property(SOURCE ${host_tests} harness/experiment.cpp harness/subject.cpp harness/trial.cpp
             APPEND PROPERTY COMPILE_OPTIONS -O0)

# The C++ blocks of the reference, one after another, for examples_test.cpp.
set(reference ${PROJECT_SOURCE_DIR}/docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${reference})
file(READ ${reference} page)
set(examples "")
while(page MATCHES "```cpp\n([^`]*)```(.*)")
  string(APPEND examples "${CMAKE_MATCH_1}\n")
  set(page "${CMAKE_MATCH_2}")
endwhile()
file(CONFIGURE OUTPUT library_examples.inc CONTENT "@examples@" @ONLY)
target_include_directories(library_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# A test that passes if one case of refused_calls.cpp gives this error, and no other.
function(add_refusal_test case message)
  add_library(refuse_${case} OBJECT EXCLUDE_FROM_ALL)
  hipladder_configure_target(refuse_${case} PRIVATE DEVICE_SOURCES refused_calls.cpp)
  target_compile_definitions(refuse_${case} PRIVATE REFUSE_${case})
  set_target_properties(refuse_${case} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME CompileError.${case}
           COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target refuse_${case})
  set_tests_properties(CompileError.${case} PROPERTIES RESOURCE_LOCK build_tree
    PASS_REGULAR_EXPRESSION "error: [^\n]*hipladder: ${message}"
    FAIL_REGULAR_EXPRESSION "error:.*error:")
endfunction()

add_refusal_test(string_keys "only trivially copyable types")
add_refusal_test(string_values "only trivially copyable types")
add_refusal_test(const_range "the sorts work in place")
add_refusal_test(list "the iterators must be random-access")
add_refusal_test(host_function "the order must be a functor")
