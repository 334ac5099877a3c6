#include "common/hip/devices.hpp"
#include "common/sample_main.hpp"
#include "samples/custom_sort/custom_sort.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  custom_sort::Settings settings;
  return sample_main(
      {custom_sort::ladder(), hip_devices, [&](CommandLine& line) { settings.add_flags(line); },
       [&](const Options& options) { return custom_sort::run(options, settings); }},
      argc, argv);
}
