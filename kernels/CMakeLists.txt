# cmake/Library.cmake defines hipladder::sort.

# hipladder/network.hpp alone, for host code that draws or proves the network.
add_library(hipladder_network INTERFACE)
target_include_directories(hipladder_network INTERFACE include)

foreach(call IN ITEMS sort argsort)
  add_module(compiled_${call} DEVICE_SOURCES compiled_once/${call}.cpp)
  string(TOUPPER ${call} name)
  target_compile_definitions(compiled_${call} INTERFACE HIPLADDER_${name}_IS_COMPILED)
endforeach()
