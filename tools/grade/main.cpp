#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <future>
#include <random>

#include "common/command_line.hpp"
#include "common/program.hpp"
#include "tools/grade/caps.hpp"
#include "tools/grade/output.hpp"

namespace hipladder::grade {
namespace {

namespace fs = std::filesystem;
using namespace hipcc;

constexpr const char* summary =
    "Grades students' copies of one of the course's exercises, each in a sandbox.\n\n"
    "  grade EXERCISE FILE... [OPTIONS]\n\n"
    "EXERCISE is a name such as histogram_write.\n";

constexpr const char* footer =
    "Exit 0: all passed. 1: not all. 2: bad usage. 3: nothing was graded, as with no sandbox.";

constexpr std::uintmax_t most_bytes_of_a_submission = mebibyte;

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct Options {
  std::string exercise;
  std::vector<fs::path> files;
  bool json = false;
  bool csv = false;
  bool is_trusted = false;
  unsigned jobs = usable_cores();
  unsigned seconds = 30;
  std::uint64_t mebibytes = 1024;
  unsigned seed = std::random_device()();
};

void require_readable(const fs::path& file) {
  const std::string name = printable(file);
  if (access(file.c_str(), R_OK) != 0)
    refuse(fmt::format("cannot read {}: {}", name, std::strerror(errno)));
  if (!fs::is_regular_file(file)) refuse(name + " is no plain file; name the students' files");
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
  std::vector<const char*> flags{argv[0]};
  Words names;
  bool are_flags_over = false;
  for (int i = 1; i < argc; ++i) {
    if (are_flags_over || argv[i][0] != '-') {
      names.emplace_back(argv[i]);
    } else if (std::strcmp(argv[i], "--") == 0) {
      are_flags_over = true;
    } else {
      flags.push_back(argv[i]);
      if (is_one_of(argv[i], {"--jobs", "--timeout", "--memory", "--seed"}) && i + 1 < argc)
        flags.push_back(argv[++i]);
    }
  }

  Options options;
  CommandLine line("grade", summary, footer);
  line.add_switch("--json", options.json, "Print one JSON object in place of the table");
  line.add_switch("--csv", options.csv, "Print a row of CSV for each file in place of the table");
  line.add_switch("--trusted", options.is_trusted,
                  "Use no sandbox: the files run with all your rights");
  line.add_number("--jobs", options.jobs, 1, 1024, "Grade so many at once (default: one per core)");
  line.add_number("--timeout", options.seconds, 1, 3600,
                  "Seconds for all inputs at one wave size (default: 30)");
  line.add_number("--memory", options.mebibytes, 1, 1 << 20,
                  "MiB for a submission and its compiler (default: 1024)");
  line.add_number("--seed", options.seed, 0, UINT32_MAX, "Repeat the inputs of an earlier call");
  if (!line.parse(static_cast<int>(flags.size()), flags.data())) return std::nullopt;
  if (options.json && options.csv) refuse("give --json or --csv, and not both");
  if (names.size() < 2) refuse("name an exercise, and then the files (--help says more)");
  options.exercise = names.front();
  options.files.assign(names.begin() + 1, names.end());
  return options;
}

Trial rejected(const std::string& cause) {
  Trial trial;
  trial.has_compiled = false;
  trial.breakdown = cause;
  return trial;
}

Trial try_file(const Setting& setting, const fs::path& file) {
  std::error_code has_gone;
  if (fs::file_size(file, has_gone) > most_bytes_of_a_submission)
    return rejected(has_gone ? "it cannot be read" : "it is larger than 1 MiB");
  const std::string source = read_file(file);
  if (source.find('\0') != std::string::npos)
    return rejected("it is not plain text. Save it as UTF-8");
  return try_submission(setting, source);
}

/// In the order of the files. Our solution runs beside the first of them.
std::vector<Verdict> grade_all(const Setting& setting, const Options& options) {
  const std::size_t count = options.files.size();
  const std::shared_future<Trial> solution =
      std::async(std::launch::async, try_solution, std::cref(setting));
  std::vector<Verdict> verdicts(count);
  std::atomic<std::size_t> started{0};
  std::atomic<std::size_t> finished{0};
  const auto work = [&, solution] {
    for (std::size_t i = started++; i < count; i = started++) {
      const Trial trial = try_file(setting, options.files[i]);
      verdicts[i] = judge(setting, trial, solution.get());
      verdicts[i].file = options.files[i];
      if (count == 1) return;
      say(fmt::format("grade: {} of {}: {} {}\n", ++finished, count, printable(verdicts[i].file),
                      verdicts[i].passed() ? "passed" : "FAILED"));
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(options.jobs, count));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  return verdicts;
}

ExitCode grade(int argc, const char* const* argv) {
  const std::optional<Options> options = parse_options(argc, argv);
  if (!options) return ExitCode::passed;
  const Exercise exercise(options->exercise, options->files);
  for (const fs::path& file : options->files) require_readable(file);
  catch_interruptions();
  const Sandbox sandbox(options->is_trusted, options->files);
  const Setting setting{exercise, sandbox, exercise.cases(options->seed), options->seconds,
                        options->mebibytes * mebibyte};
  const Results results{exercise.name, options->seed, grade_all(setting, *options)};
  fmt::print("{}", options->json  ? to_json(results)
                   : options->csv ? to_csv(results)
                                  : to_table(results));
  return std::all_of(results.verdicts.begin(), results.verdicts.end(),
                     std::mem_fn(&Verdict::passed))
             ? ExitCode::passed
             : ExitCode::wrong_result;
}

}  // namespace
}  // namespace hipladder::grade

int main(int argc, char** argv) {
  using namespace hipladder;
  return run_program(
      "grade", [&] { return hipcc::end_if_interrupted([&] { return grade::grade(argc, argv); }); });
}
