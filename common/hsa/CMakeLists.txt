add_module(hipladder_hsa
  SOURCES buffer.cpp check.cpp code_object.cpp executable.cpp hsa_sample.cpp
          kernarg.cpp queue.cpp runtime.cpp signals.cpp
  LINK hipladder_common hipladder_hsa_runtime)
target_link_libraries(hipladder_hsa PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(hipladder_hsa PRIVATE HIPLADDER_PLATFORM="${HIPLADDER_PLATFORM}")
# Mostly the JSON library, which runs once.
set_property(SOURCE code_object.cpp APPEND PROPERTY COMPILE_OPTIONS -O0)
