#include "samples/vector_add/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<vector_add::VectorAdd>(vector_add::ladder()), argc, argv);
}
