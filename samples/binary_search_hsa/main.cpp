#include "samples/binary_search_hsa/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<binary_search::BinarySearchHsa>(binary_search::ladder()), argc,
                     argv);
}
