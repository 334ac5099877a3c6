include(GNUInstallDirs)

# Installed programs then find a ROCm that is not on the loader's path.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_custom_target(programs)  # Everything that is installed, and no tests.

# Installs a program or library. ./run builds one program at a time, so a target that has not been
# built is reported and left out. Further arguments go to install(TARGETS).
function(install_if_built target)
  install(TARGETS ${target} ${ARGN} OPTIONAL)
  install(CODE "
    if(NOT EXISTS \"$<TARGET_FILE:${target}>\")
      message(STATUS \"Not built, so left out: ${target} (build the target 'programs' for all)\")
    endif()")
  add_dependencies(programs ${target})
endfunction()
