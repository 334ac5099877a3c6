# find_package(hip) for hipcc-cpu. That compiler brings its headers and its runtime, so the targets
# have nothing to add.
foreach(name IN ITEMS amdhip64 host device)
  if(NOT TARGET hip::${name})
    add_library(hip::${name} INTERFACE IMPORTED)
  endif()
endforeach()
# As in ROCm's package. It overrides the -x c++ that CMake gives a source with LANGUAGE CXX.
set_property(TARGET hip::device PROPERTY INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-xhip>")
set(hip_LIBRARIES hip::host hip::device)
set(HIP_LIBRARIES ${hip_LIBRARIES})
set(HIP_PLATFORM amd)
