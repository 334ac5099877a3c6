#include "common/hip/devices.hpp"
#include "common/sample_main.hpp"
#include "samples/row_sort/row_sort.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  row_sort::Settings settings;
  return sample_main(
      {row_sort::ladder(), hip_devices, [&](CommandLine& line) { settings.add_flags(line); },
       [&](const Options& options) { return row_sort::run(options, settings); }},
      argc, argv);
}
