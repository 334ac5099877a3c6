# What the samples need of ROCm besides HIP: rocPRIM, the HSA runtime, and rocBLAS and rocRAND
# if they are there.

find_package(rocprim REQUIRED CONFIG)
find_package(hsa-runtime64 REQUIRED CONFIG)

# It takes gigabytes and serves only two `vendor` rungs, so nobody has to install it.
find_package(rocblas QUIET CONFIG)
if(TARGET roc::rocblas)
  target_link_libraries(hipladder_vendor_blas INTERFACE roc::rocblas)
  target_compile_definitions(hipladder_vendor_blas INTERFACE HIPLADDER_ROCBLAS)
else()
  message(STATUS "The matrix samples have no vendor rung: it needs rocBLAS (Debian: librocblas-dev)")
endif()

find_path(HIPLADDER_ROCRAND_INCLUDE rocrand/rocrand_kernel.h HINTS ${hip_INCLUDE_DIRS})
if(HIPLADDER_ROCRAND_INCLUDE)
  target_include_directories(hipladder_vendor SYSTEM INTERFACE ${HIPLADDER_ROCRAND_INCLUDE})
  target_compile_definitions(hipladder_vendor INTERFACE HIPLADDER_ROCRAND)
else()
  message(STATUS "monte_carlo has no vendor rung: it needs rocRAND (Debian: librocrand-dev)")
endif()

# HIP's headers come with it, for the host's side of a kernel's header, but not HIP's library.
add_library(hipladder_hsa_runtime INTERFACE)
target_link_libraries(hipladder_hsa_runtime INTERFACE hsa-runtime64::hsa-runtime64)
target_include_directories(hipladder_hsa_runtime SYSTEM INTERFACE ${hip_INCLUDE_DIRS})
target_compile_definitions(hipladder_hsa_runtime INTERFACE __HIP_PLATFORM_AMD__=1)
target_link_options(hipladder_hsa_runtime INTERFACE LINKER:--as-needed)  # hipcc always adds HIP.
