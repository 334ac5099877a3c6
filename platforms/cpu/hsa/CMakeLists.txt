# The HSA runtime of the CPU device. Its libraries do not have the name of AMD's, which they would hide.

# add_hsa_runtime(<target> <the library of the device>)
function(add_hsa_runtime target device)
  set(sources agents.cpp allocations.cpp commands.cpp copies.cpp executables.cpp packets.cpp pools.cpp
              queues.cpp signals.cpp system.cpp waits.cpp)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PUBLIC ${HIPLADDER_HSA_INCLUDE})
  target_compile_definitions(${target} PRIVATE HIPLADDER_BUILDING_RUNTIME)
  # Without debug information, its frames stay out of the checker's reports.
  target_compile_options(${target} PRIVATE -O1 -g0 -fno-sanitize=all -Wall -Wextra -Wshadow -Wno-deprecated-declarations)
  target_link_libraries(${target} PUBLIC ${device})
  if(NOT HIPLADDER_CHECK)
    install_if_built(${target})
  endif()
endfunction()

add_hsa_runtime(hipladder_cpu_hsa hipladder_cpu_runtime)
