# Installs the library with its CMake package, and describes the archive that CPack makes.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hipladder)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/hipladder)

install(FILES LICENSE TYPE DOC)
install(DIRECTORY kernels/include/hipladder/ DESTINATION ${header_folder})
install(DIRECTORY platforms/nvidia/include/ DESTINATION ${header_folder}/nvidia)

if(HIPLADDER_PLATFORM STREQUAL "cpu")
  install(DIRECTORY platforms/cpu/include/ DESTINATION ${header_folder}/cpu)
  target_include_directories(hipladder_cpu_runtime INTERFACE
    $<INSTALL_INTERFACE:${header_folder}/cpu>)
  install_if_built(hipladder_cpu_runtime EXPORT cpu_runtime)
  install(EXPORT cpu_runtime NAMESPACE hipladder:: FILE hipladderCpuRuntime.cmake
          DESTINATION ${package_folder})
endif()

# These include one another, so they keep their folders.
foreach(script IN ITEMS
    cmake/ChoosePlatform.cmake cmake/GpuCompiler.cmake cmake/gpu_compiler.sh cmake/Library.cmake
    platforms/amd/architectures.cmake platforms/amd/hip.cmake platforms/amd/machine.cmake
    platforms/amd/other_rocm.sh platforms/hip-cpu/hip.cmake platforms/nvidia/hip.cmake)
  cmake_path(GET script PARENT_PATH folder)
  install(FILES ${script} DESTINATION ${package_folder}/${folder})
endforeach()

file(RELATIVE_PATH package_to_headers
     ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/hipladder ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH package_to_programs
     ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/hipladder ${CMAKE_INSTALL_FULL_BINDIR})
# Not at the top of the build tree, where find_package would take them for an install.
set(generated ${PROJECT_BINARY_DIR}/generated/package)
configure_file(cmake/hipladderConfig.cmake.in ${generated}/hipladderConfig.cmake @ONLY)
write_basic_package_version_file(${generated}/hipladderConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${generated}/ DESTINATION ${package_folder})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME
    hipladder-${PROJECT_VERSION}-${HIPLADDER_PLATFORM}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" /node_modules/ ^${PROJECT_SOURCE_DIR}/build/)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
