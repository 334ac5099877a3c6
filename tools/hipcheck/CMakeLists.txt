if(NOT TARGET hipladder_checker)
  return()
endif()
find_package(nlohmann_json REQUIRED)

add_module(hipcheck_parts SOURCES rewrite.cpp subprocess.cpp tokens.cpp unsupported.cpp
           LINK fmt::fmt)
add_program(hipcheck SOURCES build.cpp main.cpp options.cpp results.cpp
            LINK hipcheck_parts hipladder_common nlohmann_json::nlohmann_json)
add_dependencies(hipcheck hipladder_checker)
target_include_directories(hipcheck PRIVATE ${PROJECT_BINARY_DIR}/generated)
# Its time goes to the compiler and the user's program, so a quick build matters more.
target_compile_options(hipcheck PRIVATE -O0)

# It finds its headers and library relative to itself, so the build tree gets the same layout.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/hipladder/cpu)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_INCLUDEDIR}/hipladder)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/platforms/cpu/include ${PROJECT_BINARY_DIR}/${headers} SYMBOLIC)
set_source_files_properties(build.cpp PROPERTIES COMPILE_DEFINITIONS
  "HIPCHECK_COMPILER=\"${CMAKE_CXX_COMPILER}\";HIPCHECK_HEADERS=\"../${headers}\";\
HIPCHECK_LIBRARY=\"../${CMAKE_INSTALL_LIBDIR}/libhipladder_checker.a\"")
install_if_built(hipladder_checker)
