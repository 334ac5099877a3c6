if(NOT TARGET hipcc-cpu)
  return()
endif()

find_package(nlohmann_json REQUIRED)
add_unit_tests(hipcc_cpu_tests
  SOURCES code_objects_test.cpp kernels_test.cpp random_kernels_test.cpp refusals_test.cpp targets_test.cpp tool_test.cpp
          random_kernels/drawing.cpp random_kernels/model.cpp random_kernels/source.cpp
  LINK hipladder_common nlohmann_json::nlohmann_json)
target_compile_options(hipcc_cpu_tests PRIVATE -O0)
target_compile_definitions(hipcc_cpu_tests PRIVATE HIPLADDER_BIN_FOLDER="${PROJECT_BINARY_DIR}/bin"
  HIPLADDER_HSA_LIBRARY="${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}/libhipladder_cpu_hsa.a"
  PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs")
add_dependencies(hipcc_cpu_tests hipcc-cpu cpu_libraries)
if(TARGET hipcheck)
  add_dependencies(hipcc_cpu_tests hipcheck)
endif()

# The rest needs rocPRIM and clang, and minutes. `ctest --build-config rocprim` includes it.
add_custom_target(rocprim_tests)

# add_vendor_test(<sample> <arguments>...): that sample once more, with its vendor rung.
function(add_vendor_test sample)
  get_target_property(sources ${sample}_sample SOURCES)
  get_target_property(libraries ${sample}_sample LINK_LIBRARIES)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/samples/ REGEX "^[^/]")
  set(target ${sample}_rocprim)
  add_executable(${target} EXCLUDE_FROM_ALL)
  hipladder_configure_target(${target} PRIVATE FOR_EACH_GPU LINK ${libraries}
    SOURCES ${PROJECT_SOURCE_DIR}/samples/${sample}/main.cpp DEVICE_SOURCES ${sources})
  target_compile_options(${target} PRIVATE -O0 -w -DHIPLADDER_ROCPRIM --offload-arch=gfx90a)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(rocprim_tests ${target})
  add_test(NAME rocprim.${sample} CONFIGURATIONS rocprim COMMAND ${target} --variant vendor ${ARGN})
endfunction()

foreach(sample IN ITEMS bitonic_sort histogram prefix_sum reduction row_sort top_k vector_add)
  add_vendor_test(${sample})
endforeach()

if(TARGET hipcheck)
  add_dependencies(rocprim_tests hipcheck)
  foreach(library IN ITEMS rocprim hipcub)
    add_test(NAME rocprim.hipcheck.${library} CONFIGURATIONS rocprim
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library_test.sh $<TARGET_FILE:hipcheck> ${library})
    set_tests_properties(rocprim.hipcheck.${library} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()
