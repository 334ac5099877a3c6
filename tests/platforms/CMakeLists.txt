add_unit_tests(cpu_runtime_tests
  SOURCES cpu_host_api_test.cpp cpu_kernel_test.cpp
  LINK hipladder_cpu_runtime hipladder_host)
