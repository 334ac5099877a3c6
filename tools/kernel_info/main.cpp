#include <cstdio>

#include "common/program.hpp"
#include "platforms/cpu/hipcc-cpu/subprocess.hpp"
#include "tools/kernel_info/formats.hpp"

namespace hipladder::kernel_info {
namespace {

std::string report(const Survey& found, const Options& options) {
  if (options.json) return to_json(found, options);
  return (options.assembly ? to_listings(found) : "") +
         (options.check ? to_verdict(found, options) : to_tables(found));
}

std::string why_none(const Survey& found, const Options& options) {
  if (options.only || options.skip) return "that --kernel and --skip let through";
  return found.compiler.empty()
             ? "for an AMD GPU; those of a compressed bundle (--offload-compress) cannot be read"
             : "in the source; a template needs a launch or an explicit instantiation";
}

ExitCode run(int argc, const char* const* argv) {
  const std::optional<Options> options = parse_options(argc, argv);
  if (!options) return ExitCode::passed;
  const Survey found = survey(*options);
  std::fputs(report(found, *options).c_str(), stdout);
  if (found.kernels.empty())
    say("kernel_info: found no kernels " + why_none(found, *options) + "\n");

  const auto has_faults = [&](const Kernel& kernel) {
    return !faults_of(kernel, *options).empty();
  };
  const bool fails =
      found.kernels.empty() || std::any_of(found.kernels.begin(), found.kernels.end(), has_faults);
  return options->check && fails ? ExitCode::wrong_result : ExitCode::passed;
}

}  // namespace
}  // namespace hipladder::kernel_info

int main(int argc, char** argv) {
  return hipladder::run_program("kernel_info", [&] {
    return hipladder::hipcc::end_if_interrupted(
        [&] { return hipladder::kernel_info::run(argc, argv); });
  });
}
