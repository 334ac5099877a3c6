# What this machine has of AMD's: its GPUs, its ROCm, and what that can compile.

# The tests put a made-up machine there.
if(NOT HIPLADDER_ROOT_FOLDER)
  set(HIPLADDER_ROOT_FOLDER "$ENV{HIPLADDER_ROOT_FOLDER}")
endif()

# Sets `result` to the folders to search for ROCm's parts, before the system's.
function(hipladder_rocm_folders result)
  execute_process(COMMAND bash ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/other_rocm.sh
                  OUTPUT_VARIABLE other OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${result} ${ROCM_PATH} $ENV{ROCM_PATH} ${other} PARENT_SCOPE)
endfunction()

# Further arguments are the program's names. An earlier folder counts for more than an earlier name.
function(hipladder_find_rocm_program result)
  hipladder_rocm_folders(folders)
  find_program(hipladder_found_program NAMES ${ARGN} NAMES_PER_DIR HINTS ${folders}
               PATH_SUFFIXES bin NO_CACHE)
  set(${result} ${hipladder_found_program} PARENT_SCOPE)
endfunction()

# Sets HIPLADDER_HIPCC, unless the user has. A current ROCm may have amdclang++ alone.
macro(hipladder_find_amd_compiler)
  if(NOT DEFINED HIPLADDER_HIPCC OR HIPLADDER_HIPCC MATCHES "NOTFOUND$")
    hipladder_find_rocm_program(HIPLADDER_HIPCC hipcc amdclang++)
  endif()
endmacro()

# What a compiler is, whatever its path suggests: hipcc, amdclang, clang, or nothing.
function(hipladder_kind_of_compiler result)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env HCC_AMDGPU_TARGET=gfx900 ${ARGN} --version
                  OUTPUT_VARIABLE version ERROR_QUIET)
  if(version MATCHES "HIP version")
    set(${result} hipcc PARENT_SCOPE)
  elseif(version MATCHES "AMD clang version")
    set(${result} amdclang PARENT_SCOPE)
  elseif(version MATCHES "clang version")
    set(${result} clang PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# The gfx targets of the GPUs that the kernel driver lists, so that it needs no ROCm, and whether
# all of them are a Ryzen's own graphics.
function(hipladder_driver_amd_gpus result only_integrated)
  set(targets "")
  set(${only_integrated} TRUE PARENT_SCOPE)
  file(GLOB nodes "${HIPLADDER_ROOT_FOLDER}/sys/class/kfd/kfd/topology/nodes/*/properties")
  foreach(node IN LISTS nodes)
    # Not file(STRINGS), which fails on a node that a container may not read.
    execute_process(COMMAND cat ${node} OUTPUT_VARIABLE properties ERROR_QUIET)
    if(NOT properties MATCHES "gfx_target_version ([1-9][0-9]*)([0-9][0-9])([0-9][0-9])")
      continue()
    endif()
    set(version ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
    if(NOT version MATCHES "^(9;00;(02|09|12)|10;03;0[3567]|11;00;03|11;05;..)$")
      set(${only_integrated} FALSE PARENT_SCOPE)
    endif()
    if("$ENV{HSA_OVERRIDE_GFX_VERSION}" MATCHES "^([0-9]+)\\.([0-9]+)\\.([0-9]+)$")
      set(version ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
    endif()
    list(POP_FRONT version major minor stepping)
    math(EXPR digits "0x100 + ${minor} * 16 + ${stepping}" OUTPUT_FORMAT HEXADECIMAL)
    string(SUBSTRING ${digits} 3 2 digits)
    list(APPEND targets gfx${major}${digits})
  endforeach()
  list(REMOVE_DUPLICATES targets)
  set(${result} "${targets}" PARENT_SCOPE)
endfunction()

# The gfx targets that ROCm itself sees. Under WSL there is no kernel driver to ask.
function(hipladder_rocminfo_gpus result)
  hipladder_find_rocm_program(rocminfo rocminfo)
  execute_process(COMMAND ${rocminfo} OUTPUT_VARIABLE agents ERROR_QUIET TIMEOUT 20)
  string(REGEX MATCHALL "Name: +gfx[0-9a-f]+" targets "${agents}")
  list(TRANSFORM targets REPLACE "Name: +" "")
  list(REMOVE_DUPLICATES targets)
  set(${result} "${targets}" PARENT_SCOPE)
endfunction()

# Why `compiler` cannot build for `target`, or nothing. -### runs only the compiler's driver.
function(hipladder_amd_objection result compiler target)
  execute_process(COMMAND ${compiler} ${ARGN} "-###" --offload-arch=${target} -x hip -c /dev/null
                  OUTPUT_QUIET ERROR_VARIABLE output)
  string(REGEX MATCH "error: [^\n;]*" objection "${output}")
  set(${result} "${objection}" PARENT_SCOPE)
endfunction()

# Clang borrows the C++ library of the newest GCC that it finds, which may have come without one.
function(hipladder_missing_cxx_library result compiler)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env HCC_AMDGPU_TARGET=gfx900
                          ${compiler} -v -xc++ -include cmath -E /dev/null
                  OUTPUT_QUIET ERROR_VARIABLE output)
  set(${result} "" PARENT_SCOPE)
  if(output MATCHES "Selected GCC installation: [^\n]*/([0-9]+)[.0-9]*\n.*'cmath' file not found")
    set(${result} "${compiler} uses the C++ library of GCC ${CMAKE_MATCH_1}, which is not installed. \
Install libstdc++-${CMAKE_MATCH_1}-dev" PARENT_SCOPE)
  endif()
endfunction()
