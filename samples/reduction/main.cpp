#include "samples/reduction/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<reduction::Reduction>(reduction::ladder()), argc, argv);
}
