#include "samples/nbody/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<nbody::NBody>(nbody::ladder()), argc, argv);
}
