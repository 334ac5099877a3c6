# On its own, for the samples that must not link HIP.
add_module(hipladder_size_flags SOURCES size_flags.cpp LINK hipladder_common)

add_library(hipladder_arrays INTERFACE)
target_link_libraries(hipladder_arrays INTERFACE
  hipladder_size_flags hipladder_hip hipladder_keys hipladder_array_references)
