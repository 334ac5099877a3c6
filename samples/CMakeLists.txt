# make builds a list of targets one after another, but the parts of one target side by side.
add_custom_target(all_samples)

add_sample(bitonic_sort DEVICE_SOURCES rungs.cpp LINK hipladder_sorting compiled_sort)
add_sample(custom_sort DEVICE_SOURCES rungs.cpp LINK hipladder_sorting)
add_sample(row_sort DEVICE_SOURCES rungs.cpp LINK hipladder_sorting compiled_sort compiled_argsort)
add_sample(top_k DEVICE_SOURCES rungs.cpp LINK hipladder_sorting compiled_argsort)
if(TARGET hipladder_mpi)
  add_sample(bitonic_sort_mpi DEVICE_SOURCES rungs.cpp LINK hipladder_mpi hipladder_sorting compiled_sort)
endif()

if(TARGET hipladder_hsa)
  add_sample(bitonic_sort_hsa SOURCES rungs.cpp
             LINK hipladder_hsa hipladder_network hipladder_sorting)
  embed_code_objects(bitonic_sort_hsa_sample hipladder::bitonic_hsa::built_in_code_objects
                     ${PROJECT_SOURCE_DIR}/kernels/bitonic_sort_hsa/stage_pass.hip)
  add_sample(binary_search_hsa SOURCES rungs.cpp
             LINK hipladder_hsa hipladder_size_flags hipladder_array_references)
  embed_code_objects(binary_search_hsa_sample hipladder::binary_search::built_in_code_objects
                     ${PROJECT_SOURCE_DIR}/kernels/binary_search_hsa/search.hip)
endif()

add_sample(vector_add DEVICE_SOURCES rungs.cpp LINK hipladder_arrays)
add_sample(matrix_transpose DEVICE_SOURCES rungs.cpp LINK hipladder_arrays)
add_sample(reduction DEVICE_SOURCES rungs.cpp LINK hipladder_arrays)
add_sample(histogram DEVICE_SOURCES rungs.cpp LINK hipladder_arrays)
add_sample(prefix_sum DEVICE_SOURCES rungs.cpp LINK hipladder_arrays)
add_sample(matrix_multiply DEVICE_SOURCES rungs.cpp LINK hipladder_arrays hipladder_vendor_blas)
add_sample(matrix_cores FOR_EACH_GPU DEVICE_SOURCES rungs.cpp LINK hipladder_arrays hipladder_vendor_blas)
add_sample(softmax DEVICE_SOURCES rungs.cpp LINK hipladder_arrays)
add_sample(roofline DEVICE_SOURCES rungs.cpp LINK hipladder_arrays)
if(TARGET hipladder_image)  # It needs libpng.
  add_sample(convolution DEVICE_SOURCES rungs.cpp LINK hipladder_arrays hipladder_image)
endif()

add_sample(nbody DEVICE_SOURCES rungs.cpp LINK hipladder_arrays hipladder_application_references)
add_sample(monte_carlo DEVICE_SOURCES rungs.cpp LINK hipladder_arrays hipladder_application_references)
add_sample(floyd_warshall DEVICE_SOURCES rungs.cpp LINK hipladder_arrays hipladder_application_references)
if(TARGET hipladder_image)
  add_sample(heat DEVICE_SOURCES rungs.cpp LINK hipladder_arrays hipladder_application_references hipladder_image)
endif()
