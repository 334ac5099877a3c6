# cmake/Library.cmake defines hipladder::sort.

# hipladder/network.hpp alone, for host code that draws or proves the network.
add_library(hipladder_network INTERFACE)
target_include_directories(hipladder_network INTERFACE include)
