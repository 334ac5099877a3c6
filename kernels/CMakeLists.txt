add_library(hipladder_sort INTERFACE)
add_library(hipladder::sort ALIAS hipladder_sort)
target_include_directories(hipladder_sort INTERFACE include)
target_compile_features(hipladder_sort INTERFACE cxx_std_17)
target_link_libraries(hipladder_sort INTERFACE hipladder_device)

# hipladder/network.hpp alone, for host code that draws or proves the network.
add_library(hipladder_network INTERFACE)
target_include_directories(hipladder_network INTERFACE include)
