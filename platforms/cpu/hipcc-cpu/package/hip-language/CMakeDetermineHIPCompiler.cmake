# CMake's own HIP language insists on ROCm's clang. With this folder on CMAKE_MODULE_PATH, these three
# files take its place, and give it hipcc-cpu.
find_program(CMAKE_HIP_COMPILER hipcc-cpu HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../../bin REQUIRED)
set(CMAKE_HIP_COMPILER_ENV_VAR HIPCXX)
include(CMakeFindBinUtils)
file(WRITE ${CMAKE_PLATFORM_INFO_DIR}/CMakeHIPCompiler.cmake "
set(CMAKE_HIP_COMPILER \"${CMAKE_HIP_COMPILER}\")
set(CMAKE_HIP_COMPILER_LOADED 1)
set(CMAKE_HIP_COMPILER_ENV_VAR HIPCXX)
set(CMAKE_HIP_SOURCE_FILE_EXTENSIONS hip)
set(CMAKE_HIP_LINKER_PREFERENCE 90)
set(CMAKE_HIP_LINKER_PREFERENCE_PROPAGATES 1)
")
