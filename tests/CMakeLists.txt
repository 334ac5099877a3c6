find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(common)
add_subdirectory(platforms)
add_subdirectory(verify)
