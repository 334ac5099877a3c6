#include "samples/bitonic_sort_mpi/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<bitonic_mpi::BitonicSortMpi>(bitonic_mpi::ladder()), argc, argv);
}
