add_module(hipladder_application_references
  SOURCES asian_option.cpp gravity.cpp heat.cpp shortest_paths.cpp
  LINK hipladder_array_references)

# Every run waits for the reference, so it is vectorised in a debug build too.
set_source_files_properties(gravity.cpp heat.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
