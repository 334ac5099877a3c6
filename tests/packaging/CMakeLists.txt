if(HIPLADDER_CHECK)
  return()  # The checker is no part of what a user's project links.
endif()

add_dependencies(tests programs)

function(add_packaging_test name script)
  add_test(NAME packaging.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.sh ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(packaging.${name} PROPERTIES
    SKIP_RETURN_CODE 77 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE=${CMAKE_COMMAND}")
endfunction()

foreach(route IN ITEMS install archive fetch_content)
  add_packaging_test(${route} ${route})
endforeach()
foreach(platform IN ITEMS amd nvidia)
  add_packaging_test(${platform} gpu ${platform})
endforeach()

# These repeat a build of the library, so CI gives them a step of their own.
set_tests_properties(packaging.archive packaging.fetch_content packaging.amd packaging.nvidia
                     PROPERTIES LABELS packaging)

# The runtime that this build installs may need its flags, such as a sanitizer's.
set_property(TEST packaging.install APPEND PROPERTY
             ENVIRONMENT "CXXFLAGS=${CMAKE_CXX_FLAGS}" "BUILD_TYPE=$<CONFIG>")

# Never built: it puts the projects' sources in compile_commands.json, for editors and clang-tidy.
add_library(packaging_sources OBJECT EXCLUDE_FROM_ALL
  gpu/kernels.cpp gpu/main.cpp nested/app/main.cpp nested/library/sorter.cpp plain/main.cpp)
target_link_libraries(packaging_sources PRIVATE hipladder::sort)
set_property(SOURCE gpu/kernels.cpp nested/app/main.cpp nested/library/sorter.cpp plain/main.cpp
             PROPERTY COMPILE_OPTIONS -xhip)
