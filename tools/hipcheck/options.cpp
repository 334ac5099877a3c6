#include "tools/hipcheck/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "common/command_line.hpp"
#include "platforms/check/kinds.hpp"
#include "platforms/cpu/hipcc-cpu/text.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::hipcheck {
namespace {

constexpr const char* summary =
    "Finds bugs in a HIP program's kernels, without a GPU: compiles it, and runs it\n"
    "under a checker with 64-lane and with 32-lane waves.\n\n"
    "  hipcheck FILE... [-D...] [-I...] [OPTIONS] [-- the program's arguments]\n";

constexpr const char* footer =
    "Other flags go to hipcc-cpu, such as -D, -I, --gpu NAME (one run, as that GPU) and\n"
    "--compiler PROGRAM (default: $CXX, else the one that built hipcheck).\n"
    "Exit 0: clean. 1: findings, or the program failed. 2: bad usage, or it did not compile.";

std::string source_file(const std::string& path) {
  if (access(path.c_str(), R_OK) != 0) {
    throw Error(ExitCode::bad_input, fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  }
  if (std::filesystem::is_directory(path)) {
    throw Error(ExitCode::bad_input,
                fmt::format("{} is a folder; name the source files in it", path));
  }
  return path[0] == '@' ? "./" + path : path;  // A compiler reads its flags from @file.
}

Words compiler_from_environment() {
  const char* const variable = std::getenv("CXX");
  if (variable == nullptr || contains(variable, "hipcc")) return {};
  return access(variable, X_OK) == 0 ? Words{variable}
                                     : split(variable, ' ');  // Such as "ccache g++".
}

bool is_own_flag(const std::string& word) {
  return word == "-h" || (starts_with(word, "--") &&
                          !starts_with_any(word, {"--gpu=", "--compiler=", "--offload-"}));
}

/// Takes the files and the compiler's flags, and returns what is left for CommandLine.
Words take_compiler_words(const Words& words, Options& options) {
  Words own;
  Words for_compiler{"--check", "-xhip"};
  std::string ignored;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto value = [&] {
      if (word + 1 == words.end()) throw Error(ExitCode::bad_input, *word + " needs a value");
      return *++word;
    };
    if (*word == "--") {
      options.program_arguments.assign(word + 1, words.end());
      break;
    }
    if (*word == "--ignore" || starts_with(*word, "--ignore=")) {
      ignored += (ignored.empty() ? "--ignore=" : ",") +
                 (*word == "--ignore" ? value() : word->substr(sizeof "--ignore"));
    } else if (is_one_of(*word, {"--html", "--wave-size", "--timeout", "--sample",
                                 "--max-bank-conflicts", "--max-transactions"})) {
      own.push_back(*word);
      own.push_back(value());
    } else if (takes_value(*word)) {
      for_compiler.push_back(*word);
      for_compiler.push_back(value());
    } else if (is_own_flag(*word)) {
      own.push_back(*word);
    } else {
      for_compiler.push_back(starts_with(*word, "-") ? *word : source_file(*word));
    }
  }
  options.build = parse_request(for_compiler);
  options.build.stop.clear();
  options.build.flags.emplace_back("-Wno-error");
  options.build.notes_refusals = true;
  if (options.build.compiler.empty()) options.build.compiler = compiler_from_environment();
  if (!ignored.empty()) own.push_back(ignored);
  return own;
}

double parse_seconds(const std::string& text) {
  constexpr double most = 1e6;
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds > 0 && seconds <= most) return seconds;
  throw Error(ExitCode::bad_input,
              fmt::format("expected seconds above 0 and up to {}, not '{}'", most, text));
}

void refuse_contradictions(const Options& options) {
  const Gpu* const gpu = options.build.has_one_device ? options.build.gpus.data() : nullptr;
  if (gpu != nullptr && options.wave_size != 0 && options.wave_size != gpu->wave_size) {
    throw Error(ExitCode::bad_input, fmt::format("--wave-size {}: {} has {} lanes",
                                                 options.wave_size, gpu->name, gpu->wave_size));
  }
  if (options.sampled_blocks != 0 && options.needs_counts()) {
    throw Error(ExitCode::bad_input,
                "--sample leaves out loads, so it cannot go with the profile or --html");
  }
  protect_sources(options.build, "--html", options.page);
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  const std::vector<std::string> own = take_compiler_words({argv + 1, argv + argc}, options);

  const std::vector<std::string_view> kinds(checker::kind_names.begin(), checker::kind_names.end());
  CommandLine line("hipcheck", summary, footer);
  line.add_value(
      "--ignore", "KIND,...", fmt::format("Do not report: {}", fmt::join(kinds, ", ")),
      [&](const std::string& list) {
        for (const std::string& name : split(list, ',')) {
          options.ignored_kinds.emplace_back(kinds[CommandLine::parse_choice(name, kinds)]);
        }
      });
  line.add_switch("--json", options.json,
                  "Print one JSON object; the program's output goes to standard error");
  line.add_switch("--profile", options.profile,
                  "Count bank conflicts and memory transactions for each line, from a model");
  line.add_number("--max-bank-conflicts", options.most_bank_conflicts, 0, UINT64_MAX,
                  "Profile, and fail if the program's total is higher");
  line.add_number("--max-transactions", options.most_transactions, 0, UINT64_MAX,
                  "The same for global memory's transactions");
  line.add_text("--html", "FILE", options.page,
                "Write a page: the source, with findings, counts and pictures");
  constexpr std::array<std::pair<std::string_view, int>, 2> wave_sizes{{{"32", 32}, {"64", 64}}};
  line.add_choice("--wave-size", options.wave_size, wave_sizes, "Make one run, with so many lanes");
  line.add_value("--timeout", "SECONDS", "End a run that takes longer, and say where it was",
                 [&](const std::string& text) { options.timeout = parse_seconds(text); });
  line.add_number(
      "--sample", options.sampled_blocks, 1, UINT32_MAX,
      "Make one quick run, which checks the loads of only so many blocks in each launch");

  std::vector<const char*> arguments{argv[0]};
  for (const std::string& word : own) arguments.push_back(word.c_str());
  if (!line.parse(static_cast<int>(arguments.size()), arguments.data())) return std::nullopt;
  if (options.build.inputs.empty()) {
    throw Error(ExitCode::bad_input, "name the program's source files (--help says more)");
  }
  options.profile |= options.most_bank_conflicts || options.most_transactions;
  refuse_contradictions(options);
  return options;
}

}  // namespace hipladder::hipcheck
