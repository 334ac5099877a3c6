#include "samples/bitonic_sort/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<bitonic::BitonicSort>(bitonic::ladder()), argc, argv);
}
