#include "samples/matrix_transpose/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<matrix_transpose::MatrixTranspose>(matrix_transpose::ladder()),
                     argc, argv);
}
