add_module(hipladder_keys
  SOURCES
    excerpt.cpp input_file.cpp key_array.cpp key_files.cpp npy_file.cpp npy_header.cpp
    output_file.cpp text_file.cpp text_header.cpp text_layout.cpp text_numbers.cpp text_scan.cpp
  LINK fmt::fmt)
