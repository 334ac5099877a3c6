if(NOT TARGET hipladder_checker OR NOT TARGET hipcc-cpu)
  return()
endif()
find_package(nlohmann_json REQUIRED)

add_program(hipcheck SOURCES main.cpp options.cpp page.cpp page_counts.cpp pictures.cpp results.cpp verdict.cpp
            LINK hipcc_cpu_parts hipladder_common nlohmann_json::nlohmann_json)
embed_files(hipcheck hipladder::hipcheck::page_files page.css)
add_dependencies(hipcheck hipcc-cpu hipladder_checker)
if(TARGET hipladder_checked_hsa)
  add_dependencies(hipcheck hipladder_checked_hsa)
endif()
# Its time goes to the compiler and the user's program, so a quick build matters more.
target_compile_options(hipcheck PRIVATE -O0)
