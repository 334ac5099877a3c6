if(NOT TARGET hipladder_hsa_runtime)
  return()
endif()

# Debian's clang 15 would take the ld.lld on the PATH, which may be too old for version 5.
set(linker "")
if(HIPLADDER_PLATFORM STREQUAL "amd")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(linker -B${resources}/../../../bin)
endif()

# The tests take the last GPU, which on the CPU device is gfx1100.
set(gpus ${hipladder_code_object_gpus})
if(HIPLADDER_PLATFORM STREQUAL "cpu")
  set(gpus gfx1100)
endif()
set(code_objects "")
foreach(gpu IN LISTS gpus)
  string(REGEX REPLACE ":.*" "" name ${gpu})
  foreach(version IN ITEMS 4 5)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${name}_${version}.hsaco)
    add_code_object(${file} ${CMAKE_CURRENT_SOURCE_DIR}/kernels.hip ${gpu} -mcode-object-version=${version} ${linker})
    list(APPEND code_objects ${file})
  endforeach()
endforeach()
add_custom_target(hsa_test_kernels DEPENDS ${code_objects})

add_unit_tests(hsa_runtime_tests SOURCES agents_test.cpp executables_test.cpp queues_test.cpp
               LINK hipladder_hsa_runtime)
set(programs hsa_runtime_tests)
if(TARGET amd_tests)
  add_dependencies(amd_tests hsa_runtime_tests)
endif()

if(TARGET hipladder_checked_hsa)
  add_executable(hsa_mistakes)
  add_executable(hsa_mistakes_checked)
  hipladder_configure_target(hsa_mistakes PRIVATE SOURCES mistakes.cpp LINK hipladder_hsa_runtime)
  hipladder_configure_target(hsa_mistakes_checked PRIVATE SOURCES mistakes.cpp
                             LINK hipladder_checked_hsa hipladder_checked_runtime)
  list(APPEND programs hsa_mistakes hsa_mistakes_checked)
  add_test(NAME hsa.mistakes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mistakes_test.sh
                                     $<TARGET_FILE:hsa_mistakes_checked> $<TARGET_FILE:hsa_mistakes>)
endif()

foreach(program IN LISTS programs)
  target_compile_definitions(${program} PRIVATE CODE_OBJECT_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_options(${program} PRIVATE -O0)
  add_dependencies(${program} hsa_test_kernels)
  add_dependencies(tests ${program})
endforeach()
