# All that the check preset tests: our kernels, under the checker. The rest is the cpu preset's.
add_unit_tests(checked_tests
  SOURCES barriers_test.cpp samples_test.cpp
  DEVICE_SOURCES library_test.cpp look_back_test.cpp
  LINK hipladder_hip)
target_compile_definitions(checked_tests PRIVATE
  HIPLADDER_BIN_FOLDER="${PROJECT_BINARY_DIR}/bin" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  CHECKED_TESTS="$<TARGET_FILE:checked_tests>")
add_dependencies(checked_tests bitonic_sort custom_sort row_sort top_k
  histogram matrix_cores matrix_multiply matrix_transpose prefix_sum reduction roofline
  softmax vector_add nbody monte_carlo floyd_warshall)
if(TARGET convolution)  # These need libpng.
  add_dependencies(checked_tests convolution heat)
endif()
if(TARGET hipladder_hsa)  # It needs AMD's headers.
  add_dependencies(checked_tests binary_search_hsa bitonic_sort_hsa)
endif()
# These only start other programs, and instrumenting them would double their compile time.
set_property(SOURCE barriers_test.cpp samples_test.cpp
             APPEND PROPERTY COMPILE_OPTIONS -O0 -fno-sanitize=all)
