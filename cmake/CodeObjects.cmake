# Reads hipladder_code_object_compiler, a command, and hipladder_code_object_gpus.

include(${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)

# Compiles the kernels in `source` to a code object that HSA can load. Further arguments are flags.
function(add_code_object output source architecture)
  get_filename_component(name ${output} NAME)
  set(compiler_parts "")
  if(TARGET hipcc-cpu)
    set(compiler_parts hipcc-cpu hipladder_passes)
  endif()
  add_custom_command(OUTPUT ${output}
    COMMAND ${hipladder_code_object_compiler} -std=c++17 -O3 -Wall -Wextra
            $<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror> -Wno-unused-command-line-argument
            -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/kernels/include ${ARGN}
            --offload-arch=${architecture} -MD -MF ${output}.d -x hip ${source} -o ${output}
    DEPENDS ${source} ${compiler_parts}
    DEPFILE ${output}.d
    COMMENT "Building code object ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Embeds a code object of `source` for each architecture. EmbedFiles.cmake describes `function`.
function(embed_code_objects target function source)
  set(files "")
  foreach(architecture IN LISTS hipladder_code_object_gpus)
    string(REPLACE "+" "_on" name ${target}_${architecture})
    string(MAKE_C_IDENTIFIER ${name} name)
    add_code_object(${CMAKE_CURRENT_BINARY_DIR}/${name}.hsaco ${source} ${architecture}
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}=. -ffile-prefix-map=${PROJECT_BINARY_DIR}=.)
    list(APPEND files ${CMAKE_CURRENT_BINARY_DIR}/${name}.hsaco)
  endforeach()
  embed_files(${target} ${function} ${files})
endfunction()
