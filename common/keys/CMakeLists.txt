add_module(hipladder_keys
  SOURCES
    excerpt.cpp file_flags.cpp input_file.cpp key_files.cpp npy_file.cpp npy_header.cpp
    output_file.cpp text_file.cpp
  LINK hipladder_common)
