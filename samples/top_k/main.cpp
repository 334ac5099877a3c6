#include "samples/top_k/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<selection::TopK>(selection::ladder()), argc, argv);
}
