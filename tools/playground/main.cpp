#include <fmt/format.h>

#include <cstdint>
#include <cstdio>

#include "common/command_line.hpp"
#include "common/hip/devices.hpp"
#include "common/program.hpp"
#include "platforms/describe.hpp"
#include "samples/bitonic_sort/sample.hpp"
#include "tools/playground/server.hpp"

namespace hipladder::playground {
namespace {

/// The largest sizes keep the wait to seconds. On a GPU, it is std::sort that takes them.
Backend bitonic_backend() {
  const bool is_emulated = platform::runs_on_host();
  const unsigned default_log2_length = is_emulated ? 14 : 20;
  const unsigned largest_log2_length = is_emulated ? 20 : 24;
  const auto program = program_of<bitonic::BitonicSort>(bitonic::ladder());
  const auto sort = [program](const Options& options, const SortOptions& settings) {
    return program.run(options, {settings});
  };
  return {hip_devices(),       is_emulated,         program.table.ideas(),
          default_log2_length, largest_log2_length, sort};
}

ExitCode run(int argc, const char* const* argv) {
  std::uint16_t port = 8016;
  CommandLine line("playground",
                   "Serves a page that races the bitonic rungs and steps through the network.");
  line.add_number("--port", port, 0, UINT16_MAX,
                  fmt::format("The port on 127.0.0.1; 0 picks a free one (default: {})", port));
  if (!line.parse(argc, argv)) return ExitCode::passed;

  Server server(bitonic_backend(), port);
  fmt::print("Open {} in a browser. Ctrl-C stops the server.\n", server.url());
  std::fflush(stdout);
  server.serve();
  return ExitCode::passed;
}

}  // namespace
}  // namespace hipladder::playground

int main(int argc, char** argv) {
  return hipladder::run_program("playground",
                                [&] { return hipladder::playground::run(argc, argv); });
}
