#include "samples/matrix_multiply/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<matrix_multiply::MatrixMultiply>(matrix_multiply::ladder()), argc,
                     argv);
}
