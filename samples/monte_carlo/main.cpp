#include "samples/monte_carlo/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<monte_carlo::MonteCarlo>(monte_carlo::ladder()), argc, argv);
}
