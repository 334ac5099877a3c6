find_package(GTest)
if(NOT TARGET GTest::gmock)
  message(STATUS "The tests are left out: they need GoogleTest and GoogleMock")
  return()
endif()
include(GoogleTest)

add_custom_target(tests)

add_subdirectory(mpi)

if(HIPLADDER_CHECK)
  add_subdirectory(hipcheck/preset)
  return()
endif()

add_test(NAME layering COMMAND ${CMAKE_COMMAND} -DTOP=${PROJECT_SOURCE_DIR}
                               -P ${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake)
add_test(NAME layering.finds_a_stray_condition
         COMMAND ${CMAKE_COMMAND} -DTOP=${CMAKE_CURRENT_BINARY_DIR}/stray
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/stray/kernels/sum/1_naive.hpp "#if HIPLADDER_AMD_GPU\n")
set_tests_properties(layering.finds_a_stray_condition PROPERTIES PASS_REGULAR_EXPRESSION "may not ask")
add_test(NAME run_script COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_script_test.sh ${PROJECT_SOURCE_DIR}
                                ${CMAKE_COMMAND})

add_subdirectory(amd)
add_subdirectory(common)
add_subdirectory(docs)
add_subdirectory(hsa)
add_subdirectory(library)
add_subdirectory(samples)
add_subdirectory(tools)
add_subdirectory(verify)
add_subdirectory(waves)
if(HIPLADDER_PLATFORM STREQUAL "cpu")
  add_subdirectory(packaging)
  add_subdirectory(exercises)
  add_subdirectory(first_steps)
  add_subdirectory(grade)
  add_subdirectory(hipcc-cpu)
  add_subdirectory(hipcheck)
  add_subdirectory(platforms)
  add_subdirectory(porting)
endif()
