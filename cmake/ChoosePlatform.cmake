# Sets HIPLADDER_PLATFORM to the user's choice or, failing that, by the GPU that is present.
# `cmake -P` on this file prints the latter.

# The gfx targets of this machine's AMD GPUs, from the kernel driver, so that it needs no ROCm.
function(hipladder_present_amd_gpus result)
  set(targets "")
  file(GLOB nodes "${HIPLADDER_ROOT_FOLDER}/sys/class/kfd/kfd/topology/nodes/*/properties")
  foreach(node IN LISTS nodes)
    # Not file(STRINGS), which fails on a node that a container may not read.
    execute_process(COMMAND cat ${node} OUTPUT_VARIABLE properties ERROR_QUIET)
    if(NOT properties MATCHES "gfx_target_version ([1-9][0-9]*)([0-9][0-9])([0-9][0-9])")
      continue()
    endif()
    set(version ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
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

# The compute capabilities of this machine's NVIDIA GPUs, such as 90.
function(hipladder_present_nvidia_gpus result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE listing RESULT_VARIABLE status ERROR_QUIET)
  set(capabilities "")
  if(status EQUAL 0)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${listing}")
    string(REPLACE "." "" capabilities "${capabilities}")
    list(REMOVE_DUPLICATES capabilities)
  endif()
  set(${result} "${capabilities}" PARENT_SCOPE)
endfunction()

hipladder_present_amd_gpus(hipladder_amd_gpus)
hipladder_present_nvidia_gpus(hipladder_nvidia_gpus)

if(NOT HIPLADDER_PLATFORM)
  if(hipladder_amd_gpus)
    set(HIPLADDER_PLATFORM amd)
  elseif(hipladder_nvidia_gpus)
    set(HIPLADDER_PLATFORM nvidia)
  else()
    set(HIPLADDER_PLATFORM cpu)
  endif()
endif()

if(CMAKE_SCRIPT_MODE_FILE)
  execute_process(COMMAND ${CMAKE_COMMAND} -E echo ${HIPLADDER_PLATFORM} ${hipladder_amd_gpus})
  return()
endif()

set(HIPLADDER_PLATFORM ${HIPLADDER_PLATFORM} CACHE STRING "amd, nvidia, cpu or hip-cpu")
if(NOT HIPLADDER_PLATFORM MATCHES "^(amd|nvidia|cpu|hip-cpu)$")
  message(FATAL_ERROR
    "HIPLADDER_PLATFORM is '${HIPLADDER_PLATFORM}'. Choose amd, nvidia, cpu or hip-cpu.")
endif()
