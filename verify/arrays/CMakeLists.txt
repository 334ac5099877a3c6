add_module(hipladder_array_references
  SOURCES convolution.cpp exact.cpp expected.cpp inputs.cpp matrix_product.cpp probes.cpp search.cpp
          softmax.cpp
  LINK Threads::Threads)

# Every run waits for the reference, so it is vectorised in a debug build too.
set_source_files_properties(convolution.cpp matrix_product.cpp PROPERTIES COMPILE_OPTIONS -O3)
