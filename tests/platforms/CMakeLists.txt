add_unit_tests(cpu_runtime_tests
  SOURCES cpu_machine_test.cpp
  DEVICE_SOURCES cpu_host_api_test.cpp cpu_intrinsics_test.cpp cpu_kernel_test.cpp
          cpu_groups_test.cpp cpu_names_test.cpp cpu_narrow_test.cpp cpu_streams_test.cpp
  LINK hipladder_cpu_runtime hipladder_host)
# Optimisation changes nothing that these test, and GoogleTest's macros make it slow.
set_property(SOURCE cpu_host_api_test.cpp cpu_intrinsics_test.cpp cpu_machine_test.cpp
                    cpu_names_test.cpp cpu_narrow_test.cpp cpu_streams_test.cpp
             APPEND PROPERTY COMPILE_OPTIONS -O0)

if(TARGET hipcc-cpu)
  add_test(NAME Names.Cuda COMMAND sh -c [["$0" "$1" -o cuda_names && ./cuda_names]]
           $<TARGET_FILE:hipcc-cpu> ${CMAKE_CURRENT_SOURCE_DIR}/cuda_names.cu)
  set_tests_properties(Names.Cuda PROPERTIES TIMEOUT 120)
endif()
