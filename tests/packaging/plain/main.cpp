#include <hipladder/algorithm.hpp>

#include <cstdio>
#include <vector>

int main() {
  std::vector<unsigned> keys{30, 10, 50, 20, 40};
  try {
    hipladder::sort(hipladder::on_device(0), keys.begin(), keys.end());
  } catch (const hipladder::DeviceError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
  return keys == std::vector<unsigned>{10, 20, 30, 40, 50} ? 0 : 1;
}
