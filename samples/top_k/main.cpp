#include "common/hip/devices.hpp"
#include "common/sample_main.hpp"
#include "samples/top_k/top_k.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  selection::Settings settings;
  return sample_main(
      {selection::ladder(), hip_devices, [&](CommandLine& line) { settings.add_flags(line); },
       [&](const Options& options) { return selection::run(options, settings); }},
      argc, argv);
}
