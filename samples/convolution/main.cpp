#include "samples/convolution/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<convolution::Convolution>(convolution::ladder()), argc, argv);
}
