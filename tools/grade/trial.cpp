#include "tools/grade/trial.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "platforms/cpu/hipcc-cpu/settings.hpp"
#include "tools/grade/caps.hpp"

namespace hipladder::grade {
namespace {

namespace fs = std::filesystem;
using namespace hipcc;
using Json = nlohmann::json;

/// hipcheck makes up to three runs. The compiler gets as long as three more.
constexpr unsigned runs_in_all = 6;
constexpr unsigned least_seconds_in_all = 60;
constexpr std::size_t most_lines_of_diagnostics = 12;

/// Laid out as the checkout is, so that the exercises' includes hold.
void fill_folder(const fs::path& folder, const std::string& name, const Program& program) {
  const fs::path sources = folder / Sandbox::sources;
  for (const char* header :
       {"exercises/exercise.hpp", "exercises/hsa_exercise.hpp", "samples/hsa_steps/steps.hpp"}) {
    fs::create_directories((folder / header).parent_path());
    fs::copy_file(checkout / header, folder / header);
  }
  fs::copy_file(checkout / "tools/grade/judge/judge.hpp", sources / "judge.hpp");
  fs::create_directory(folder / Sandbox::temporary);
  if (!(std::ofstream(sources / (name + ".hip")) << program.source << std::flush) ||
      !std::ofstream(folder / Sandbox::records)) {
    throw Error(ExitCode::runtime_failure, "cannot write in " + folder.string() + "; set TMPDIR");
  }
}

/// The linker sends some calls to judge/copies.cpp and judge/waits.cpp.
Words flags_for_judge(const Exercise& exercise, const fs::path& toolchain) {
  Words wrapped;
  if (exercise.float_tolerance) {
    wrapped = {"_Z9hipMemcpyPvPKvm13hipMemcpyKind",
               "_Z14hipMemcpyAsyncPvPKvm13hipMemcpyKindP12ihipStream_t"};
  }
  if (exercise.most_early_waits) {
    wrapped = wrapped + Words{"hsa_signal_wait_scacquire",  "hsa_signal_wait_relaxed",
                              "hsa_signal_load_scacquire",  "hsa_signal_load_relaxed",
                              "hsa_signal_store_screlease", "hsa_signal_store_relaxed",
                              "hsa_amd_memory_async_copy"};
  }
  Words flags{"-DHIPLADDER_GRADING", "-L" + (toolchain / library_folder).string(),
              "-lhipladder_judge"};
  for (const std::string& name : wrapped) flags.push_back("-Wl,--wrap=" + name);
  return flags;
}

std::string to_lines(const std::vector<Case>& cases, std::size_t count) {
  std::string lines;
  for (std::size_t i = 0; i < count; ++i) {
    lines += fmt::format("{} {}", static_cast<int>(cases[i].purpose), cases[i].seed);
    for (const auto& [name, value] : cases[i].sizes) lines += fmt::format(" {} {}", name, value);
    lines += '\n';
  }
  return lines;
}

void add_record(Tag tag, const Numbers& numbers, std::vector<Outcome>& outcomes) {
  if (tag == Tag::start) outcomes.emplace_back().case_number = numbers.at(0);
  Outcome& outcome = outcomes.at(outcomes.size() - 1);
  switch (tag) {
    case Tag::start:
      break;
    case Tag::input:
      outcome.inputs.push_back({numbers.at(0), numbers.at(1)});
      break;
    case Tag::answer:
      outcome.answers.push_back(numbers);
      break;
    case Tag::buffer:
      outcome.buffers.push_back(numbers);
      break;
    case Tag::early_wait:
      ++outcome.early_waits;
      break;
    case Tag::wait_status:
      outcome.wait_status = numbers.at(0);
      break;
    case Tag::work:
      outcome.has_exited = true;
      outcome.threads_at_work = numbers.at(0);
      outcome.matrix_instructions = numbers.at(1);
      outcome.had_findings = numbers.at(2) != 0;
      break;
    default:
      throw std::out_of_range("a record's tag");
  }
}

/// Throws std::out_of_range if they are not as the judge writes them.
std::vector<Outcome> read_outcomes(const fs::path& file, std::size_t case_count) {
  const std::string bytes = read_file(file);
  Numbers words(bytes.size() / sizeof(int));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(int));
  std::vector<Outcome> outcomes;
  for (auto next = words.begin(); next != words.end(); next += 2 + next[1]) {
    if (words.end() - next < 2 || next[1] < 0 || next[1] > words.end() - next - 2)
      throw std::out_of_range("a record's length");
    add_record(static_cast<Tag>(next[0]), {next + 2, next + 2 + next[1]}, outcomes);
    if (outcomes.back().case_number >= case_count || outcomes.size() > runs_in_all * case_count)
      throw std::out_of_range("a case's number");
  }
  return outcomes;
}

std::string text_of(const Json& value) { return value.is_null() ? "" : value.get<std::string>(); }

std::string place_of(const Json& event) {
  const std::string file = fs::path(text_of(event.at("file"))).filename();
  return file.empty() ? "" : fmt::format(" at {}:{}", file, event.at("line").dump());
}

std::string describe_finding(const Json& finding) {
  std::string text =
      fmt::format("[{}] {}", text_of(finding.at("kind")), text_of(finding.at("message")));
  if (!finding.at("kernel").is_null()) text += ", in kernel " + text_of(finding.at("kernel"));
  for (const Json& event : finding.at("events"))
    text += "\n" + text_of(event.at("action")) + place_of(event);
  if (!finding.at("buffer").is_null()) text += "\nin " + text_of(finding.at("buffer"));
  return text + "\n" + text_of(finding.at("advice"));
}

/// What `compare` said of a wrong answer, or else the last line that the program printed.
std::string last_words(const std::string& log) {
  std::string last;
  for (const std::string& line :
       split(log.substr(std::min(log.find("hipcheck: running"), log.size())), '\n')) {
    if (line == "FAILED") break;
    if (!starts_with(line, "hipcheck:")) last = contains(line, "PASSED!") ? "" : line;
  }
  return last.substr(0, 200);
}

std::string describe_failure(const Json& run, const std::string& log) {
  std::string text = fmt::format("with {}-lane waves, the program ", run.at("wave_size").dump());
  const Json& end = run.at("ended_at");
  const std::string place = end.is_null() ? "" : place_of(end);
  if (run.at("stopped") == true) return text + "did not end in time, and was stopped" + place;
  if (!run.at("signal").is_null())
    return text + "was killed" + place + ": " + strsignal(run.at("signal").get<int>());
  const std::string words = last_words(log);
  return text + "exited with " + run.at("exit_code").dump() +
         (words.empty() ? place : ": " + words);
}

std::string first_lines(const std::string& text) {
  Words lines = split(text, '\n');
  const auto error = std::find_if(lines.begin(), lines.end(),
                                  [](const std::string& line) { return contains(line, "error"); });
  if (error != lines.end() && !contains(*error, "linker")) lines.erase(lines.begin(), error);
  lines.resize(std::min(lines.size(), most_lines_of_diagnostics));
  for (std::string& line : lines) line = line.substr(0, 300);
  return fmt::format("{}", fmt::join(lines, "\n"));
}

void add_counts(const Json& lines, Trial& trial) {
  std::map<std::pair<std::string, int>, std::uint64_t> totals;
  for (const Json& line : lines) {
    for (const auto& [name, count] : line.items()) {
      if (!count.is_number()) continue;
      std::uint64_t& total = totals[{name, line.at("wave_size").get<int>()}];
      total += std::min<std::uint64_t>(count.get<std::uint64_t>(), UINT32_MAX);  // It cannot wrap.
      trial.counts[name] = std::max(trial.counts[name], total);
    }
  }
}

void read_report(const Json& report, const std::string& log, Trial& trial) {
  trial.has_compiled = report.at("compiled");
  if (!trial.has_compiled) {
    trial.breakdown = "it does not compile:\n" + first_lines(text_of(report.at("diagnostics")));
    for (const Json& feature : report.at("unsupported"))
      trial.breakdown += "\nThe CPU device lacks " + text_of(feature);
    return;
  }
  trial.is_clean &= report.at("passed") == true && report.at("sampled") == false;
  trial.run_count = report.at("runs").size();
  for (const Json& finding : report.at("findings"))
    trial.findings.push_back(describe_finding(finding));
  for (const Json& entry : report.at("silenced"))
    trial.silenced.push_back("[" + text_of(entry.at("kind")) + "]" + place_of(entry));
  for (const Json& run : report.at("runs")) {
    if (run.at("failed") == true && trial.failure.empty())
      trial.failure = describe_failure(run, log);
  }
  add_counts(report.at("profile").at("lines"), trial);
}

Trial try_program(const Setting& setting, const Program& program, const Words& flags) {
  const Exercise& exercise = setting.exercise;
  const TemporaryFolder work;
  const fs::path folder = work.path() / "submission";
  const fs::path inside = setting.sandbox.inside(folder);
  const fs::path toolchain = setting.sandbox.toolchain();
  fill_folder(folder, exercise.name, program);

  Trial trial;
  trial.notes = program.notes;
  trial.case_count =
      std::count_if(setting.cases.begin(), setting.cases.end(),
                    [&](const Case& one) { return program.takes_sizes || one.sizes.empty(); });
  Command command;
  command.words = setting.sandbox.prefix(folder) +
                  Words{toolchain / "bin/hipcheck",
                        exercise.name + ".hip",
                        "-I..",
                        "--json",
                        "--profile",
                        "--timeout",
                        std::to_string(setting.seconds_of_a_run)} +
                  flags_for_judge(exercise, toolchain) + flags;
  if (program.has_our_main) command.words.emplace_back("-Dmain=submitted_main");
  const char* const path = std::getenv("PATH");
  command.environment = {{"PATH", fmt::format("/usr/bin:/bin:{}", path != nullptr ? path : "/bin")},
                         {"TMPDIR", inside / Sandbox::temporary},
                         {records_variable, inside / Sandbox::records},
                         {cases_variable, to_lines(setting.cases, trial.case_count)}};
  command.output = work.path() / "report";
  command.errors = work.path() / "log";
  const unsigned seconds = std::max(runs_in_all * setting.seconds_of_a_run, least_seconds_in_all);
  const CappedEnding ending =
      run_capped(command, folder / Sandbox::sources, {seconds, setting.memory_bytes});
  trial.is_clean = ending.succeeded;
  trial.breakdown = ending.passed_cap;
  if (!trial.breakdown.empty()) return trial;

  const std::string log = read_file(command.errors);
  try {
    read_report(Json::parse(read_file(command.output)), log, trial);
    trial.outcomes = read_outcomes(folder / Sandbox::records, trial.case_count);
  } catch (const std::exception&) {
    trial.breakdown = "the checker's report is missing or damaged:\n" + first_lines(log);
  }
  return trial;
}

}  // namespace

Trial try_submission(const Setting& setting, const std::string& submission) {
  Trial trial;
  for (const Program& program : setting.exercise.programs(submission)) {
    trial = try_program(setting, program, setting.exercise.other_flags);
    if (trial.has_compiled) return trial;
  }
  trial.notes.clear();
  return trial;
}

Trial try_solution(const Setting& setting) {
  const Exercise& exercise = setting.exercise;
  // The caps that the user has chosen are for submissions.
  const Setting roomy{exercise, setting.sandbox, setting.cases, 100, 4096 * mebibyte};
  // Its answers are the same at both wave sizes.
  const Words flags = exercise.other_flags + Words{"--wave-size", "64"};
  Trial trial = try_program(roomy, exercise.programs(exercise.solution).front(), flags);
  if (trial.breakdown.empty() && trial.failure.empty() &&
      trial.outcomes.size() >= setting.cases.size() && !trial.outcomes[0].answers.empty()) {
    return trial;
  }
  throw Error(ExitCode::runtime_failure,
              fmt::format("our own solution of {} fails here, so nothing was graded: {}{}",
                          exercise.name, trial.breakdown, trial.failure));
}

}  // namespace hipladder::grade
