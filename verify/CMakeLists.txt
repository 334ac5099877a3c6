find_package(Threads REQUIRED)

add_module(hipladder_verify
  SOURCES distributions.cpp order.cpp row_reference.cpp sort_reference.cpp)

# Every run waits for the reference, so it is optimised in a debug build too.
set_source_files_properties(sort_reference.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_module(hipladder_zero_one SOURCES zero_one.cpp LINK Threads::Threads)
set_source_files_properties(zero_one.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_subdirectory(applications)
add_subdirectory(arrays)
