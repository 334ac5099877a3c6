add_test(NAME amd.choose_gpus
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/choose_gpus_test.sh ${CMAKE_COMMAND})
if(HIPLADDER_PLATFORM STREQUAL "cpu")
  add_test(NAME amd.rocprim_family COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rocprim_family_test.sh
                                           ${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER})
endif()
if(NOT HIPLADDER_PLATFORM STREQUAL "amd")
  return()
endif()

# Debian's clang 15 would take the ld.lld on the PATH, which may be too old for version 5.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(SET llvm_bin NORMALIZE ${resources}/../../../bin)

set(student ${PROJECT_SOURCE_DIR}/tests/samples/student_kernels.hip)
set(version_4 ${CMAKE_CURRENT_BINARY_DIR}/version_4.hsaco)
set(version_5 ${CMAKE_CURRENT_BINARY_DIR}/version_5.hsaco)
set(greedy ${CMAKE_CURRENT_BINARY_DIR}/greedy.hsaco)
add_code_object(${version_4} ${student} gfx90a -mcode-object-version=4)
add_code_object(${version_5} ${student} gfx90a -mcode-object-version=5 -B${llvm_bin} -DONLY_ONE)
add_code_object(${greedy} ${CMAKE_CURRENT_SOURCE_DIR}/greedy_kernels.hip gfx90a)

# What needs a device is tested by the cpu preset, in tests/samples.
add_executable(hsa_tests ${version_4} ${version_5} ${greedy})
hipladder_configure_target(hsa_tests PRIVATE
  SOURCES ../samples/code_object_test.cpp
  LINK hipladder_hsa hipladder_keys GTest::gmock GTest::gtest_main)
target_compile_options(hsa_tests PRIVATE -O0)
target_compile_definitions(hsa_tests PRIVATE
  CODE_OBJECT_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" CODE_OBJECT_GPU="gfx90a")
gtest_discover_tests(hsa_tests TEST_PREFIX amd. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
add_dependencies(hsa_tests bitonic_sort_hsa binary_search_hsa)

add_executable(vendor_tests)
hipladder_configure_target(vendor_tests PRIVATE
  SOURCES vendor_scratch_test.cpp LINK bitonic_sort_sample GTest::gtest_main)
gtest_discover_tests(vendor_tests TEST_PREFIX amd. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_custom_target(amd_tests DEPENDS hsa_tests vendor_tests kernel_info)
add_dependencies(tests amd_tests)

add_test(NAME amd.hsa_program
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hsa_program_test.sh $<TARGET_FILE:bitonic_sort_hsa>
                 $<TARGET_FILE:binary_search_hsa>)
add_test(NAME amd.resource_check
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/resource_check_test.sh $<TARGET_FILE:kernel_info>
                 ${version_4} ${greedy})
add_test(NAME amd.kernel_info
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kernel_info_test.sh $<TARGET_FILE:kernel_info> ${version_4})
