#include "samples/histogram/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<histogram::Histogram>(histogram::ladder()), argc, argv);
}
