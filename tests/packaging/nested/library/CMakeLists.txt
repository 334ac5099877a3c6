find_package(hipladder REQUIRED)
find_package(hipladder ${hipladder_VERSION} EXACT REQUIRED)

add_library(sorter SHARED sorter.cpp)
target_link_libraries(sorter PRIVATE hipladder::sort)
