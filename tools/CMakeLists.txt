find_package(fmt REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)

add_subdirectory(sorting_network)
add_subdirectory(playground)
add_subdirectory(hipcheck)
add_subdirectory(grade)
add_subdirectory(kernel_info)
