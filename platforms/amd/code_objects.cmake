include(${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)

# Compiles the kernels in `source` to a code object that HSA can load. Further arguments are flags.
function(add_code_object output source architecture)
  get_filename_component(name ${output} NAME)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_CXX_COMPILER} ${hipladder_hip_flags} -std=c++17 -O3 -Wall -Wextra
            $<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror> -Wno-unused-command-line-argument
            -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/kernels/include ${ARGN}
            --offload-arch=${architecture} --cuda-device-only --no-gpu-bundle-output
            -MD -MF ${output}.d -x hip -c ${source} -o ${output}
    DEPENDS ${source}
    DEPFILE ${output}.d
    COMMENT "Building code object ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Embeds a code object of `source` for each architecture. EmbedFiles.cmake describes `function`.
function(embed_code_objects target function source)
  set(files "")
  foreach(architecture IN LISTS hipladder_architectures)
    string(REPLACE "+" "_on" name ${target}_${architecture})
    string(MAKE_C_IDENTIFIER ${name} name)
    add_code_object(${CMAKE_CURRENT_BINARY_DIR}/${name}.hsaco ${source} ${architecture})
    list(APPEND files ${CMAKE_CURRENT_BINARY_DIR}/${name}.hsaco)
  endforeach()
  embed_files(${target} ${function} ${files})
endfunction()
