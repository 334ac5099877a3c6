add_module(hipladder_arrays
  SOURCES size_flags.cpp
  LINK hipladder_hip hipladder_keys hipladder_array_references)
