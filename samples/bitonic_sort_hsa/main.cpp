#include "common/hsa/runtime.hpp"
#include "common/sample_main.hpp"
#include "samples/bitonic_sort_hsa/bitonic_sort_hsa.hpp"

int main(int argc, char** argv) {
  using namespace hipladder;
  bitonic_hsa::Settings settings;
  return sample_main({bitonic_hsa::ladder(), [] { return hsa::Runtime().devices(); },
                      [&](CommandLine& line) { settings.add_flags(line); },
                      [&](const Options& options) { return bitonic_hsa::run(options, settings); }},
                     argc, argv);
}
