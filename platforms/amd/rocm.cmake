# What the samples need of ROCm besides HIP: rocPRIM and the HSA runtime.

include(${CMAKE_CURRENT_LIST_DIR}/code_objects.cmake)

find_package(rocprim REQUIRED CONFIG)
find_package(hsa-runtime64 REQUIRED CONFIG)

# HIP's headers come with it, for the host's side of a kernel's header, but not HIP's library.
add_library(hipladder_hsa_runtime INTERFACE)
target_link_libraries(hipladder_hsa_runtime INTERFACE hsa-runtime64::hsa-runtime64)
target_include_directories(hipladder_hsa_runtime SYSTEM INTERFACE ${hip_INCLUDE_DIRS})
target_compile_definitions(hipladder_hsa_runtime INTERFACE __HIP_PLATFORM_AMD__=1)
target_link_options(hipladder_hsa_runtime INTERFACE LINKER:--as-needed)  # hipcc always adds HIP.
