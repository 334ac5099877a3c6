if(NOT TARGET hipcheck)
  return()
endif()
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Linked into every submission, beside the checker and built as that is.
add_module(hipladder_judge SOURCES judge/cases.cpp judge/copies.cpp judge/work.cpp LINK hipladder_checker)
if(TARGET hipladder_checked_hsa)
  target_sources(hipladder_judge PRIVATE judge/waits.cpp)
  target_include_directories(hipladder_judge SYSTEM PRIVATE ${HIPLADDER_HSA_INCLUDE})
endif()
target_compile_options(hipladder_judge PRIVATE -O1 -g0 -fPIE -fno-sanitize=all -U_FORTIFY_SOURCE)
set_target_properties(hipladder_judge PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})

# It reads the exercises from the checkout, so it is not installed.
add_executable(grade)
hipladder_configure_target(grade PRIVATE
  SOURCES caps.cpp exercise.cpp main.cpp output.cpp sandbox.cpp trial.cpp verdict.cpp
  LINK hipcc_cpu_parts hipladder_common nlohmann_json::nlohmann_json Threads::Threads)
set_target_properties(grade PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(grade PRIVATE HIPLADDER_CHECKOUT="${PROJECT_SOURCE_DIR}")
# Its time goes to the compiler and the submissions, so a quick build matters more.
target_compile_options(grade PRIVATE -O0)
add_dependencies(grade hipcheck hipladder_judge)
