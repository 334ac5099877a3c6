#include "samples/prefix_sum/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<prefix_sum::PrefixSum>(prefix_sum::ladder()), argc, argv);
}
