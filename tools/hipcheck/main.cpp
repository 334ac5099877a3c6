#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "common/program.hpp"
#include "platforms/check/kinds.hpp"
#include "tools/hipcheck/page.hpp"
#include "tools/hipcheck/results.hpp"

namespace hipladder::hipcheck {
namespace {

namespace fs = std::filesystem;

struct Program {
  int wave_size;
  fs::path path;
  bool is_only_for_notes = false;
  bool is_reversed = false;
};

/// One for each wave size, which is for the first GPU named that has it, or else for the default.
std::vector<Program> build_programs(const Options& options, const fs::path& folder, Built& built) {
  Request request = options.build;
  const auto is_source = [](const Request::Input& input) { return !starts_with(input.word, "-"); };
  const auto first = std::find_if(request.inputs.begin(), request.inputs.end(), is_source);
  const fs::path name = first != request.inputs.end() ? fs::path(first->word).stem() : "program";
  // Its files may use each other's device code.
  request.is_relocatable |=
      std::count_if(request.inputs.begin(), request.inputs.end(), is_source) > 1;
  const auto build_for = [&](int wave_size) -> Program {
    const std::vector<Gpu>& named = options.build.gpus;
    const auto gpu = std::find_if(named.begin(), named.end(),
                                  [&](auto& one) { return one.wave_size == wave_size; });
    request.gpus = {gpu != named.end() ? *gpu : default_gpu(wave_size)};
    fs::create_directory(folder / request.gpus[0].name);
    request.output = folder / request.gpus[0].name / name;
    const Built now = build(request);
    if (now.has_hsa && fs::path(first->word).extension() == ".hip") {  // As ./run does.
      Request kernels = request;
      kernels.inputs = {*first};
      kernels.output += ".hsaco";
      kernels.stop = "-c";
      kernels.makes_code_object = true;
      kernels.is_relocatable = false;
      build(kernels);
    }
    if (std::exchange(request.notes_refusals, false)) built = now;
    return {wave_size, request.output};
  };

  if (options.wave_size != 0) return {build_for(options.wave_size)};
  if (options.build.gpus.size() == 1) return {build_for(options.build.gpus[0].wave_size)};
  Program wide = build_for(64);
  wide.is_only_for_notes = built.has_cuda && !built.has_hip;
  if (options.sampled_blocks != 0) return {wide.is_only_for_notes ? build_for(32) : wide};
  Program narrow = build_for(32);
  narrow.is_reversed = true;
  return {wide, narrow};
}

Command command_for(const Program& program, const fs::path& report, const Options& options) {
  Command command;
  command.words = Words{program.path} + options.program_arguments;
  command.environment = {
      {"HIP_VISIBLE_DEVICES", "0,1"},
      {"ROCR_VISIBLE_DEVICES", "0,1"},
      {checker::report_variable, report},
      {checker::ignore_variable, fmt::format("{}", fmt::join(options.ignored_kinds, ","))},
      {checker::profile_variable, options.needs_counts() ? "1" : "0"},
      {checker::reverse_variable, program.is_reversed ? "1" : "0"},
      {checker::timeout_variable, fmt::to_string(options.timeout)},
      {checker::sample_variable, fmt::to_string(options.sampled_blocks)}};
  command.output_to_errors = options.json;
  // The checker ends a kernel on time. This is for the host's own code.
  if (options.timeout > 0) command.seconds = static_cast<unsigned>(std::ceil(options.timeout)) + 1;
  if (program.is_only_for_notes) command.output = command.errors = "/dev/null";
  return command;
}

ExitCode check_program(const Options& options) {
  const TemporaryFolder folder;
  SharedInput input;
  Built built;
  std::vector<Run> runs;
  const auto make_run = [&](const Program& program) {
    const int wave_size = program.wave_size;
    const fs::path report = folder.path() / fmt::format("run{}.json", runs.size());
    try {
      const Ending ending = run(command_for(program, report, options), &input);
      runs.push_back({wave_size, ending, read_records(report), program.is_only_for_notes});
    } catch (const Interrupted& interrupted) {
      // The findings so far may say why the program did not end.
      print_verdict(judge({{wave_size, {0, interrupted.signal}, read_records(report), false}},
                          built, options),
                    options);
      std::fflush(stdout);
      throw;
    }
  };
  const std::vector<Program> programs = build_programs(options, folder.path(), built);
  for (const Program& program : programs) {
    say(fmt::format("hipcheck: running with {}-lane waves\n", program.wave_size));
    make_run(program);
    // Another run would most likely take as long, to say the same.
    if (runs.back().was_stopped() && !program.is_only_for_notes) break;
  }
  if (runs.size() == 2 && runs[0].ending.succeeded() != runs[1].ending.succeeded()) {
    say("hipcheck: the two runs disagree, so a third looks for the cause\n");
    make_run({programs[1].wave_size, programs[1].path, true});
    runs.back().is_tie_break = true;
  }
  const Verdict verdict = judge(runs, built, options);
  print_verdict(verdict, options);
  write_page(verdict, options);
  return verdict.passed() ? ExitCode::passed : ExitCode::wrong_result;
}

ExitCode check(int argc, const char* const* argv) {
  const std::optional<Options> options = parse_options(argc, argv);
  if (!options) return ExitCode::passed;
  retract_page(*options);
  try {
    return check_program(*options);
  } catch (const BuildFailure& failure) {
    print_build_failure(failure, *options);
    write_page(failure, *options);
    return ExitCode::bad_input;
  }
}

}  // namespace
}  // namespace hipladder::hipcheck

int main(int argc, char** argv) {
  using namespace hipladder::hipcheck;
  return hipladder::run_program(
      "hipcheck", [&] { return end_if_interrupted([&] { return check(argc, argv); }); });
}
