#include "common/hip/devices.hpp"
#include "common/sample_main.hpp"
#include "samples/bitonic_sort/bitonic_sort.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  bitonic::Settings settings;
  return sample_main(
      {bitonic::ladder(), hip_devices, [&](CommandLine& line) { settings.add_flags(line); },
       [&](const Options& options) { return bitonic::run(options, settings); }},
      argc, argv);
}
