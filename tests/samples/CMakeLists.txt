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
add_sample_tests(softmax SOURCES softmax_test.cpp)
add_sample_tests(roofline SOURCES roofline_test.cpp)
set_property(SOURCE softmax_test.cpp roofline_test.cpp APPEND PROPERTY COMPILE_OPTIONS -O0)

if(TARGET convolution)
  set(samples vector_add matrix_transpose reduction histogram prefix_sum convolution matrix_multiply
              matrix_cores heat nbody monte_carlo floyd_warshall)
  list(TRANSFORM samples APPEND _sample OUTPUT_VARIABLE libraries)
  add_unit_tests(array_sample_tests
    SOURCES applications_test.cpp array_files_test.cpp
    DEVICE_SOURCES array_samples_test.cpp LINK ${libraries})
  target_compile_definitions(array_sample_tests PRIVATE HIPLADDER_BIN_FOLDER="${PROJECT_BINARY_DIR}/bin")
  # The work is done in the samples, and optimising these would double their compile time.
  if(HIPLADDER_PLATFORM STREQUAL "cpu")
    target_compile_options(array_sample_tests PRIVATE -O0)
  endif()
  add_dependencies(array_sample_tests ${samples} roofline)
endif()

# These count on the CPU device's two GPUs. tests/amd has what can be tested of AMD's with no GPU.
if(TARGET hipladder_hsa AND HIPLADDER_PLATFORM STREQUAL "cpu")
  set(folder ${CMAKE_CURRENT_BINARY_DIR})
  set(student ${CMAKE_CURRENT_SOURCE_DIR}/student_kernels.hip)
  add_code_object(${folder}/version_4.hsaco ${student} gfx942 -mcode-object-version=4)
  add_code_object(${folder}/version_5.hsaco ${student} gfx942 -mcode-object-version=5 -DONLY_ONE)
  add_code_object(${folder}/hsa_kernels.hsaco ${CMAKE_CURRENT_SOURCE_DIR}/hsa_kernels.hip gfx942)
  add_unit_tests(hsa_sample_tests
    SOURCES binary_search_hsa_test.cpp bitonic_sort_hsa_test.cpp code_object_test.cpp hsa_base_test.cpp
            ${folder}/version_4.hsaco ${folder}/version_5.hsaco ${folder}/hsa_kernels.hsaco
    LINK binary_search_hsa_sample hipladder_keys)
  target_compile_options(hsa_sample_tests PRIVATE -O0)
  target_compile_definitions(hsa_sample_tests PRIVATE HIPLADDER_BIN_FOLDER="${PROJECT_BINARY_DIR}/bin"
    CODE_OBJECT_FOLDER="${folder}" CODE_OBJECT_GPU="gfx942")
  add_dependencies(hsa_sample_tests binary_search_hsa bitonic_sort_hsa)
endif()

# Builds and runs the sample `reverse` from the guide, in which each C++ block follows its file's name.
set(guide ${PROJECT_SOURCE_DIR}/docs/adding-a-sample.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guide})
set(top ${CMAKE_CURRENT_BINARY_DIR}/guide)
file(READ ${guide} page)
while(page MATCHES "`([a-z0-9_/.]+)`:\n\n```cpp\n([^`]*)```(.*)")
  set(page "${CMAKE_MATCH_3}")
  file(CONFIGURE OUTPUT ${top}/${CMAKE_MATCH_1} CONTENT "@CMAKE_MATCH_2@" @ONLY)
endwhile()
add_executable(as_the_guide_says)
hipladder_configure_target(as_the_guide_says PRIVATE SOURCES ${top}/samples/reverse/main.cpp
  DEVICE_SOURCES ${top}/samples/reverse/rungs.cpp LINK hipladder_arrays)
target_include_directories(as_the_guide_says BEFORE PRIVATE ${top})
add_dependencies(tests as_the_guide_says)
add_test(NAME sample.as_the_guide_says COMMAND as_the_guide_says -n 1000)
set_tests_properties(sample.as_the_guide_says PROPERTIES SKIP_RETURN_CODE 77)
