#include "samples/row_sort/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<row_sort::RowSort>(row_sort::ladder()), argc, argv);
}
