# hipcc-cpu finds its parts relative to itself, so the build tree gets an install's layout.

set(hsa_headers /usr/include)
if(HIPLADDER_HSA_INCLUDE)
  set(hsa_headers ${HIPLADDER_HSA_INCLUDE})
endif()
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/hipladder)
set(libraries ${CMAKE_INSTALL_LIBDIR})
set(hipladder_version ${PROJECT_VERSION})
configure_file(settings.hpp.in ${PROJECT_BINARY_DIR}/generated/platforms/cpu/hipcc-cpu/settings.hpp @ONLY)

add_library(hipcc_cpu_parts STATIC build.cpp code_object.cpp commands.cpp request.cpp steps.cpp subprocess.cpp unsupported.cpp)
target_include_directories(hipcc_cpu_parts PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_compile_features(hipcc_cpu_parts PUBLIC cxx_std_17)
add_executable(hipcc-cpu main.cpp)
target_link_libraries(hipcc-cpu PRIVATE hipcc_cpu_parts)
target_include_directories(hipcc-cpu PRIVATE ../include)
# The expression keeps a generator of several configurations from adding a folder.
set_target_properties(hipcc-cpu PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
add_dependencies(hipcc-cpu hipladder_passes hipladder_device_library hipladder_cpu_runtime)
foreach(target IN ITEMS hipcc_cpu_parts hipcc-cpu)
  # Their time goes to the compiler, so a quick build matters more.
  target_compile_options(${target} PRIVATE -O0 ${hipladder_warnings})
endforeach()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${headers})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/platforms/cpu/include ${PROJECT_BINARY_DIR}/${headers}/cpu SYMBOLIC)
file(GLOB library_headers ${PROJECT_SOURCE_DIR}/kernels/include/hipladder/*)
foreach(header IN LISTS library_headers)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK ${header} ${PROJECT_BINARY_DIR}/${headers}/${name} SYMBOLIC)
endforeach()
include(cuda_headers.cmake)
hipladder_write_cuda_headers(${PROJECT_BINARY_DIR}/${headers}/cuda)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
install_if_built(hipcc-cpu)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${headers}/cuda DESTINATION ${headers})
install(DIRECTORY ${PROJECT_BINARY_DIR}/${libraries}/hipladder DESTINATION ${libraries})

# find_package(hip) looks in every folder whose name starts with "hip", so this replaces no ROCm's.
set(package ${libraries}/cmake/hipladder)
file(GLOB_RECURSE package_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/package package/*)
foreach(name IN LISTS package_files)
  configure_file(package/${name} ${PROJECT_BINARY_DIR}/${package}/${name} COPYONLY)
endforeach()
install(DIRECTORY package/ DESTINATION ${package})
