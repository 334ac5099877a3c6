if(HIPLADDER_CHECK)
  set(cases is_clean_under_the_checker)
else()
  set(cases sorts_alone sorts_on_1_rank sorts_on_3_ranks sorts_on_4_ranks reads_by_parts
            reports_the_bytes_sent refuses_bad_input rejects_a_corrupted_result
            ends_all_ranks_when_one_fails shares_only_the_same_device)
endif()

if(NOT TARGET bitonic_sort_mpi)
  foreach(case IN LISTS cases)
    add_test(NAME mpi.${case} COMMAND ${CMAKE_COMMAND} -E echo "skipped: CMake found no MPI")
    set_tests_properties(mpi.${case} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped")
  endforeach()
  return()
endif()

add_library(loopback_only MODULE)
hipladder_configure_target(loopback_only PRIVATE SOURCES loopback_only.cpp)
# It is loaded into mpirun, which has no sanitizer's runtime.
target_compile_options(loopback_only PRIVATE -fno-sanitize=all)
target_link_options(loopback_only PRIVATE -fno-sanitize=all)
add_dependencies(tests bitonic_sort bitonic_sort_mpi loopback_only)

if(NOT HIPLADDER_CHECK)
  add_executable(faulty_sort)
  hipladder_configure_target(faulty_sort PRIVATE SOURCES faulty_sort.cpp LINK bitonic_sort_mpi_sample)
  target_compile_options(faulty_sort PRIVATE -O0)  # The work is done in the sample's library.
  add_dependencies(tests faulty_sort)
endif()

foreach(case IN LISTS cases)
  add_test(NAME mpi.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mpi_test.sh ${PROJECT_BINARY_DIR} ${case})
  set_tests_properties(mpi.${case} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
