#include "samples/heat/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<heat::Heat>(heat::ladder()), argc, argv);
}
