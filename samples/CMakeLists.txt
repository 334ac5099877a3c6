add_sample(bitonic_sort SOURCES settings.cpp DEVICE_SOURCES bitonic_sort.cpp rungs.cpp
           LINK hipladder_sorting)
add_sample(custom_sort DEVICE_SOURCES custom_sort.cpp rungs.cpp LINK hipladder_sorting)
add_sample(row_sort DEVICE_SOURCES row_sort.cpp rungs.cpp tuned.cpp LINK hipladder_sorting)
add_sample(top_k DEVICE_SOURCES top_k.cpp rungs.cpp tuned.cpp LINK hipladder_sorting)

if(HIPLADDER_PLATFORM STREQUAL "amd")
  add_sample(bitonic_sort_hsa SOURCES bitonic_sort_hsa.cpp kernel_choice.cpp sample.cpp
             LINK hipladder_hsa hipladder_network hipladder_sorting)
  embed_code_objects(bitonic_sort_hsa_sample hipladder::bitonic_hsa::built_in_code_objects
                     ${PROJECT_SOURCE_DIR}/kernels/bitonic_sort_hsa/stage_pass.hip)
endif()
