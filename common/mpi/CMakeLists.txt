# MPI's C interface, called from C++.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(MPI_FOUND)
  add_module(hipladder_mpi SOURCES link.cpp ranks.cpp LINK hipladder_hip)
  target_link_libraries(hipladder_mpi PRIVATE MPI::MPI_CXX)
endif()
