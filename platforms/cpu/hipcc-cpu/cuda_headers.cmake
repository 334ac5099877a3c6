# CUDA's headers over the CPU runtime. The names are those of the nvidia platform, read backwards.

function(hipladder_write_cuda_headers folder)
  set(table ${PROJECT_SOURCE_DIR}/platforms/nvidia/include/hip/hip_runtime_api.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(READ ${table} text)
  string(REGEX REPLACE " *\\\\\n *" " " text "${text}")
  string(REGEX REPLACE "using ([A-Za-z_]+) = ([A-Za-z_]+);" "#define \\1 \\2" text "${text}")
  string(REGEX REPLACE "struct ([A-Za-z_]+) : ([A-Za-z_]+)" "#define \\1 \\2" text "${text}")
  string(REGEX MATCHALL "#define [A-Za-z0-9_]+ [A-Za-z0-9_]+" names "${text}")
  list(TRANSFORM names REPLACE "#define (.+) (.+)" "#define \\2 \\1")
  list(JOIN names "\n" names)

  # CUDA's header is HIP's, and any further lines. It stays empty while hipcc-cpu asks if a file is CUDA.
  function(hipladder_alias name hip_header)
    list(JOIN ARGN "\n" lines)
    file(CONFIGURE OUTPUT ${folder}/${name} @ONLY CONTENT
      "#pragma once\n#ifndef HIPLADDER_SURVEY\n#include <hip/@hip_header@>\n@lines@\n#endif\n")
  endfunction()

  hipladder_alias(cuda_runtime_api.h hip_runtime_api.h "#define CUDART_VERSION 12000" "#define CUDART_CB"
        "#define cudaError hipError_t" "#define cudaThreadSynchronize hipDeviceSynchronize" "${names}")
  # NVIDIA's helper headers ask for the two guards.
  hipladder_alias(cuda_runtime.h hip_runtime.h "#include \"cuda_runtime_api.h\"" "#define __CUDA_RUNTIME_H__"
        "#define __DRIVER_TYPES_H__")
  foreach(name IN ITEMS cuda.h device_launch_parameters.h device_functions.h vector_types.h)
    hipladder_alias(${name} hip_runtime.h)
  endforeach()
  hipladder_alias(cooperative_groups.h hip_cooperative_groups.h)
  hipladder_alias(cooperative_groups/reduce.h cooperative_groups/hip_reduce.h)
  # They tell NVIDIA's profiler when to record, and do nothing without it.
  hipladder_alias(cuda_profiler_api.h hip_runtime_api.h "#include \"cuda_runtime_api.h\""
        "inline hipError_t cudaProfilerStart() { return hipSuccess\; }"
        "inline hipError_t cudaProfilerStop() { return hipSuccess\; }")
  hipladder_alias(cuda_fp16.h hip_fp16.h)
  hipladder_alias(cuda_bf16.h hip_bf16.h "using __nv_bfloat16 = __hip_bfloat16\;" "using nv_bfloat16 = __hip_bfloat16\;"
                               "using __nv_bfloat162 = __hip_bfloat162\;")

  set(complex "")
  foreach(name IN ITEMS Creal Cimag Conj Cabs Cadd Csub Cmul Cdiv Cfma)
    list(APPEND complex "#define cu${name} hip${name}" "#define cu${name}f hip${name}f")
  endforeach()
  foreach(name IN ITEMS Complex FloatComplex DoubleComplex)
    list(APPEND complex "#define cu${name} hip${name}" "#define make_cu${name} make_hip${name}")
  endforeach()
  hipladder_alias(cuComplex.h hip_complex.h ${complex})
endfunction()
