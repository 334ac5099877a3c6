find_package(nlohmann_json REQUIRED)

# The file of common/hsa that reads a code object needs no HSA, so every platform can have it.
add_module(kernel_info_parts
  SOURCES assembly.cpp compiler.cpp json.cpp kernels.cpp occupancy.cpp options.cpp text.cpp
          ${PROJECT_SOURCE_DIR}/common/hsa/code_object.cpp
          ${PROJECT_SOURCE_DIR}/platforms/cpu/hipcc-cpu/request.cpp
          ${PROJECT_SOURCE_DIR}/platforms/cpu/hipcc-cpu/subprocess.cpp
  LINK hipladder_common nlohmann_json::nlohmann_json)
embed_files(kernel_info_parts hipladder::kernel_info::scripts
            ${PROJECT_SOURCE_DIR}/platforms/amd/other_rocm.sh)
add_program(kernel_info SOURCES main.cpp LINK kernel_info_parts)

# Its time goes to the compiler, so a quick build matters more.
target_compile_options(kernel_info_parts PRIVATE -O0)
target_compile_options(kernel_info PRIVATE -O0)
