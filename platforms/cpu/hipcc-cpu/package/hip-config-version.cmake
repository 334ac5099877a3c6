# Under any compiler but hipcc-cpu this package declines, and CMake goes on to look for a real ROCm.
set(PACKAGE_VERSION 6.4.0)

execute_process(COMMAND ${CMAKE_CXX_COMPILER} --version OUTPUT_VARIABLE compiler ERROR_QUIET)
if(NOT compiler MATCHES "\nhipcc-cpu" AND NOT CMAKE_HIP_COMPILER MATCHES "/hipcc-cpu$")
  set(PACKAGE_VERSION "${PACKAGE_VERSION} (only for hipcc-cpu)")
  set(PACKAGE_VERSION_UNSUITABLE TRUE)
elseif(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
