# Lets a project whose C++ compiler knows no kernels use hipladder::sort from plain .cpp files.
# CMake's CUDA and HIP languages cannot do that: a subproject cannot enable one for its parent.

# Once the whole project is known, `ARGN` replaces the C++ compiler of each target with kernels.
function(hipladder_use_gpu_compiler)
  set_property(GLOBAL PROPERTY HIPLADDER_GPU_COMPILER ${ARGN})
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL hipladder_redirect_folder .)
endfunction()

# Whether `target` links hipladder::sort or the CPU runtime, itself or through another library's interface.
function(hipladder_links_sort result target)
  get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(seen "")
  while(NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending library)
    string(REGEX REPLACE "^\\$<BUILD_INTERFACE:|>$" "" library "${library}")
    if(TARGET "${library}" AND NOT library IN_LIST seen)
      list(APPEND seen ${library})
      get_property(further TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${further})
    endif()
  endwhile()
  list(FILTER seen INCLUDE REGEX "^hipladder::sort$|hipladder_cpu_runtime$")
  set(${result} "${seen}" PARENT_SCOPE)
endfunction()

function(hipladder_redirect_target target)
  # A target with CUDA or HIP sources has said where its kernels are.
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    get_property(language SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY LANGUAGE)
    if(language MATCHES "^(CUDA|HIP)$")
      return()
    endif()
  endforeach()

  get_property(compiler GLOBAL PROPERTY HIPLADDER_GPU_COMPILER)
  get_property(launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
    bash ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gpu_compiler.sh ${HIPLADDER_PLATFORM}
    ${launcher} ${compiler} --instead-of)
  set_property(TARGET ${target} PROPERTY CXX_SCAN_FOR_MODULES OFF)
  if(TARGET hipcc-cpu)
    add_dependencies(${target} hipcc-cpu)
  endif()
endfunction()

function(hipladder_redirect_folder folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    hipladder_links_sort(links_sort ${target})
    if(links_sort)
      hipladder_redirect_target(${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    hipladder_redirect_folder(${child})
  endforeach()
endfunction()
