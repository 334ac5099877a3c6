#include "samples/bitonic_sort_hsa/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<bitonic_hsa::BitonicSortHsa>(bitonic_hsa::ladder()), argc, argv);
}
