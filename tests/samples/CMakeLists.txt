find_package(nlohmann_json REQUIRED)

# add_sample_tests(<sample> SOURCES ... DEVICE_SOURCES ...): links the sample's library, so that no
# kernel is compiled twice, and builds its program for run_command().
function(add_sample_tests sample)
  add_unit_tests(${sample}_tests ${ARGN} LINK ${sample}_sample nlohmann_json::nlohmann_json)
  target_compile_definitions(${sample}_tests PRIVATE HIPLADDER_BIN_FOLDER="${PROJECT_BINARY_DIR}/bin")
  add_dependencies(${sample}_tests ${sample})
endfunction()

add_sample_tests(bitonic_sort
  SOURCES bitonic_sort_program_test.cpp DEVICE_SOURCES bitonic_sort_rungs_test.cpp)
add_sample_tests(custom_sort SOURCES custom_sort_test.cpp)
add_sample_tests(row_sort DEVICE_SOURCES row_sort_test.cpp)
add_sample_tests(top_k DEVICE_SOURCES top_k_test.cpp)
