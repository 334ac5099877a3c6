find_package(Threads REQUIRED)

add_module(hipladder_verify
  SOURCES blocked_network.cpp distributions.cpp order.cpp reference_network.cpp row_reference.cpp
          sort_reference.cpp
  LINK Threads::Threads)

# Every run waits for the reference, so it is vectorised in a debug build too.
set_source_files_properties(blocked_network.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_module(hipladder_zero_one SOURCES zero_one.cpp LINK Threads::Threads)
set_source_files_properties(zero_one.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_subdirectory(arrays)
