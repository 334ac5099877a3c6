# The plugin that hipcc-cpu loads into clang, and the device library that the plugin links.

function(hipladder_inspect_llvm result config)
  execute_process(COMMAND ${config} --version --includedir --bindir OUTPUT_VARIABLE facts ERROR_QUIET)
  if(NOT facts MATCHES "^(19|20|21|22)[.][^\n]*\n([^\n]+)\n([^\n]+)")
    set(${result} FALSE PARENT_SCOPE)
  elseif(NOT EXISTS ${CMAKE_MATCH_2}/llvm/IR/Module.h OR NOT EXISTS ${CMAKE_MATCH_3}/clang++)
    set(${result} FALSE PARENT_SCOPE)
  endif()
  set(HIPLADDER_LLVM_RELEASE ${CMAKE_MATCH_1} PARENT_SCOPE)
  set(llvm_headers ${CMAKE_MATCH_2} PARENT_SCOPE)
  set(HIPLADDER_CLANG ${CMAKE_MATCH_3}/clang++ PARENT_SCOPE)
endfunction()

set(is_found FALSE)
foreach(config IN ITEMS ${HIPLADDER_LLVM_CONFIG} llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config)
  if(NOT is_found)
    set(is_found TRUE)
    hipladder_inspect_llvm(is_found ${config})
  endif()
endforeach()
if(NOT is_found)
  message(FATAL_ERROR "The cpu platform needs clang and LLVM's headers, of one release from 19 to 22 "
    "(Debian: clang-19 and llvm-19-dev). Where the distribution has none, https://apt.llvm.org has them, "
    "and conda-forge (clangxx and llvmdev). HIPLADDER_LLVM_CONFIG may name their llvm-config.")
endif()
set(HIPLADDER_CLANG ${HIPLADDER_CLANG} CACHE INTERNAL "")
set(HIPLADDER_LLVM_RELEASE ${HIPLADDER_LLVM_RELEASE} PARENT_SCOPE)

set(folder ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}/hipladder)
file(MAKE_DIRECTORY ${folder})

# clang, which loads it, has LLVM's libraries.
add_library(hipladder_passes MODULE arithmetic.cpp cutting.cpp hooks.cpp host_hooks.cpp inlining.cpp
  instructions.cpp ir.cpp lowering.cpp memory.cpp waits.cpp code_object.cpp pipelines.cpp plugin.cpp)
target_include_directories(hipladder_passes PRIVATE ../include)
target_include_directories(hipladder_passes SYSTEM PRIVATE ${llvm_headers})
target_compile_features(hipladder_passes PRIVATE cxx_std_17)
target_compile_options(hipladder_passes PRIVATE -O1 -g0 -fno-rtti -fno-sanitize=all -DNDEBUG -U_GLIBCXX_DEBUG ${hipladder_warnings})
target_link_options(hipladder_passes PRIVATE -fno-sanitize=all)
# Most of a file's time goes to LLVM's headers, so they are compiled in two batches.
set_target_properties(hipladder_passes PROPERTIES PREFIX "" OUTPUT_NAME passes
  LIBRARY_OUTPUT_DIRECTORY $<1:${folder}> UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)

set(source ${PROJECT_SOURCE_DIR}/platforms/cpu/device_library/device_library.hip)
file(GLOB parts ../device_library/*)
# From standard input, since bitcode keeps the name of its source.
add_custom_command(OUTPUT ${folder}/device_library.bc DEPENDS ${parts} ../include/hip/cpu/abi.hpp ../include/hip/cpu/meetings.hpp
  ../include/hip/cpu/dot_product.hpp
  COMMAND ${HIPLADDER_CLANG} -xhip --cuda-device-only --offload-arch=gfx942 -nogpuinc -nogpulib -std=c++17
          -O2 -ffp-contract=off -fno-builtin -fno-strict-aliasing -Xclang -disable-llvm-passes
          -Xclang -disable-lifetime-markers -I${PROJECT_SOURCE_DIR}/platforms/cpu/include
          -emit-llvm -c - -o ${folder}/device_library.bc
          -iquote ${PROJECT_SOURCE_DIR}/platforms/cpu/device_library < ${source}
  VERBATIM)
add_custom_target(hipladder_device_library DEPENDS ${folder}/device_library.bc)
