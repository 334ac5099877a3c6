# What a wave does, by tests that AMD's compiler builds too, so that a GPU can check the CPU runtime.
if(NOT HIPLADDER_PLATFORM MATCHES "^(amd|cpu)$")
  return()
endif()

add_unit_tests(wave_tests FOR_EACH_GPU DEVICE_SOURCES divergence_test.cpp lanes_test.cpp matrix_test.cpp
               LINK hipladder_hip)
if(HIPLADDER_PLATFORM STREQUAL "cpu")
  target_compile_options(wave_tests PRIVATE -O1 -DRDNA=3 -Wno-unused)
  add_unit_tests(rdna4_tests DEVICE_SOURCES matrix_test.cpp LINK hipladder_hip)
  target_compile_options(rdna4_tests PRIVATE -O1 -DRDNA=4 -Wno-unused --offload-arch=gfx942,gfx1201)
  set_target_properties(rdna4_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
