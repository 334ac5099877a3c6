#include "samples/floyd_warshall/sample.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  return sample_main(program_of<floyd_warshall::FloydWarshall>(floyd_warshall::ladder()), argc,
                     argv);
}
