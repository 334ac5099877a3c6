find_package(PNG)
if(PNG_FOUND)
  add_module(hipladder_image SOURCES png_file.cpp LINK hipladder_keys PNG::PNG)
endif()
