#include "tools/grade/exercise.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <random>
#include <regex>

#include "platforms/cpu/hipcc-cpu/subprocess.hpp"

namespace hipladder::grade {
namespace {

namespace fs = std::filesystem;
using namespace hipcc;

constexpr unsigned exercises_own_seed = 16;
constexpr const char* start_of_main = "\nint main(";

fs::path folder() { return checkout / "exercises"; }

/// Empty if the command fails.
std::string output_of(const Words& words) {
  const TemporaryFolder work;
  const Command command{words, {}, work.path() / "output", "/dev/null"};
  return run_quietly(command).succeeded() ? read_file(command.output) : "";
}

/// Empty if our patch does not fit the source.
std::string solve(const std::string& name, const std::string& source) {
  const TemporaryFolder work;
  std::ofstream(work.path() / "given") << source;
  // patch keeps a temporary file in its working folder, so that must be one which we can write.
  return output_of({"patch", "--directory", work.path(), "--force", "--output=-", "given",
                    folder() / "solutions" / (name + ".patch")});
}

/// A student may work on the exercise where it is. Then our copy is the one that git has.
void read_sources(Exercise& exercise, const std::vector<fs::path>& submissions) {
  const fs::path file = folder() / (exercise.name + ".hip");
  exercise.source = read_file(file);
  exercise.solution = solve(exercise.name, exercise.source);
  const auto is_our_file = [&](const fs::path& submission) {
    std::error_code is_absent;
    return fs::equivalent(submission, file, is_absent);
  };
  if (exercise.solution.empty() ||
      std::any_of(submissions.begin(), submissions.end(), is_our_file)) {
    const std::string kept =
        output_of({"env", "git", "-C", folder(), "show", ":./" + file.filename().string()});
    if (!kept.empty()) exercise.solution = solve(exercise.name, exercise.source = kept);
  }
  if (!exercise.solution.empty()) return;
  throw Error(ExitCode::runtime_failure,
              fmt::format("exercises/{}.hip has been edited, and git has no original. Move your "
                          "work to another file, and put the original back",
                          exercise.name));
}

void read_command(Exercise& exercise) {
  const std::string command = "./run hipcheck exercises/" + exercise.name + ".hip";
  const std::size_t start = exercise.source.find(command);
  if (start == std::string::npos || !contains(exercise.source, start_of_main)) {
    throw Error(ExitCode::runtime_failure,
                fmt::format("exercises/{}.hip has lost its command or its main; "
                            "`git restore exercises` brings them back",
                            exercise.name));
  }
  const std::size_t flags = start + command.size();
  const Words words = split(
      exercise.source.substr(flags, exercise.source.find_first_of("\r\n", flags) - flags), ' ');
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (starts_with(*word, "--max-") && word + 1 != words.end()) {
      std::string count = word->substr(std::string_view("--max-").size());
      std::replace(count.begin(), count.end(), '-', '_');
      exercise.budget.emplace_back(count, std::stoull(*++word));
    } else {
      exercise.other_flags.push_back(*word);
    }
  }
}

void read_rules(Exercise& exercise) {
  const auto all = nlohmann::json::parse(read_file(folder() / "grading.json"));
  const auto rules = all.value(exercise.name, nlohmann::json::object());
  for (const auto& [key, value] : rules.items()) {
    if (key == "sizes") {
      value.get_to(exercise.sizes);
    } else if (key == "least_threads_at_work") {
      value.get_to(exercise.least_threads_at_work);
    } else if (key == "least_matrix_instructions") {
      exercise.least_matrix_instructions = value.get<std::uint64_t>();
    } else if (key == "most_early_waits") {
      exercise.most_early_waits = value.get<std::uint64_t>();
    } else if (key == "float_tolerance") {
      exercise.float_tolerance = value.get<double>();
    } else {
      throw Error(ExitCode::runtime_failure, "exercises/grading.json: there is no rule " + key);
    }
  }
}

/// The text `name = value` in our copy, which gives a size its value.
struct Declaration {
  std::string name;
  std::string value;
  bool is_in_main;
};

std::vector<Declaration> declarations_of_sizes(const Exercise& exercise) {
  std::vector<Declaration> declarations;
  const std::string main = exercise.source.substr(exercise.source.rfind(start_of_main));
  for (const auto& size : exercise.sizes.empty() ? Sizes{} : exercise.sizes.front()) {
    const std::regex pattern("\\bconst(?:expr)? [^;(]*\\b" + size.first + " = ([^,;]+)");
    std::smatch match;
    const bool is_in_main = std::regex_search(main, match, pattern);
    if (!is_in_main && !std::regex_search(exercise.source, match, pattern)) {
      throw Error(ExitCode::runtime_failure, fmt::format("exercises/{}.hip has lost the size `{}`",
                                                         exercise.name, size.first));
    }
    declarations.push_back({size.first, match[1], is_in_main});
  }
  return declarations;
}

/// Lets the judge choose that size at run time, and moves no line. False if the text lacks it.
bool open_size(std::string& text, const Declaration& size) {
  const std::string spaces = "[ \\t]{0,8}";
  const std::string value = std::regex_replace(size.value, std::regex("[*+()]"), "\\$&");
  const std::regex pattern(
      fmt::format("\\b(const|constexpr)( [^;(/\\n]{{0,200}}\\b{1}){0}={0}{2}(?={0}[,;])", spaces,
                  size.name, value));
  if (!std::regex_search(text, pattern)) return false;
  text = std::regex_replace(
      text, pattern,
      fmt::format("const$2 = ::hipladder::judge::size(\"{}\", {})", size.name, size.value));
  return true;
}

/// It brings the exercise's constants along, whatever the submission has made of its own.
std::string our_main(const std::string& source) {
  const std::size_t start = source.rfind(start_of_main);
  const std::size_t body = source.find('\n', start + 1);
  std::string undefinitions = "#undef main\n";
  std::string constants;
  const std::regex constant("constexpr int (\\w+) = .*\r?");
  for (const std::string& line : split(source.substr(0, start), '\n')) {
    std::smatch match;
    if (!std::regex_match(line, match, constant)) continue;
    undefinitions += "#undef " + match.str(1) + "\n";
    constants += "\n[[maybe_unused]] " + line;
  }
  return "\n\n" + undefinitions + "#line 1 \"the judge's main\"" +
         source.substr(start, body - start) + constants + source.substr(body);
}

Program make_program(const Exercise& exercise, std::string submission, bool has_our_main,
                     bool opens_sizes) {
  std::string main = has_our_main ? our_main(exercise.source) : "";
  Program program{submission + main, has_our_main, true};
  Words names;
  // From the last, since a size that is open hides those after it on its line.
  std::vector<Declaration> sizes = declarations_of_sizes(exercise);
  std::sort(sizes.begin(), sizes.end(), [&](const Declaration& a, const Declaration& b) {
    return exercise.source.rfind(a.name + " = " + a.value) >
           exercise.source.rfind(b.name + " = " + b.value);
  });
  for (const Declaration& size : sizes) {
    names.push_back("`" + size.name + " = " + size.value + "`");
    if (has_our_main) open_size(main, size);
    if (has_our_main && size.is_in_main) continue;
    program.takes_sizes &= opens_sizes && open_size(submission, size);
  }
  if (program.takes_sizes) {
    program.source = submission + main;
  } else {
    program.notes.push_back(fmt::format("tried at one size only, since {} could not be varied",
                                        fmt::join(names, " and ")));
  }
  return program;
}

Words exercise_names() {
  Words names;
  for (const fs::directory_entry& file : fs::directory_iterator(folder() / "solutions")) {
    if (file.path().extension() == ".patch") names.push_back(file.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace

Exercise::Exercise(const std::string& its_name, const std::vector<fs::path>& submissions)
    : name(its_name) {
  const Words names = exercise_names();
  if (std::count(names.begin(), names.end(), name) == 0) {
    refuse(fmt::format("there is no exercise '{}'. There are: {}", name, fmt::join(names, " ")));
  }
  read_sources(*this, submissions);
  read_command(*this);
  read_rules(*this);
}

std::vector<Case> Exercise::cases(unsigned seed) const {
  std::mt19937 random(seed);
  const auto fresh = [&] { return static_cast<unsigned>(random()); };
  std::vector<Case> all{{Purpose::counts, exercises_own_seed}, {Purpose::answers, fresh()}};
  // The last seed again, so that the right answers are known.
  all.push_back({Purpose::no_kernels, all.back().seed});
  if (sizes.empty()) all.push_back({Purpose::answers, fresh()});
  for (const Sizes& some : sizes) all.push_back({Purpose::answers, fresh(), some});
  return all;
}

std::vector<Program> Exercise::programs(const std::string& submission) const {
  // A launch belongs to the answer, so a main that has one must be the student's.
  const bool main_launches = contains(source.substr(source.rfind(start_of_main)), "<<<");
  std::vector<Program> all;
  for (const bool has_our_main : {true, false}) {
    if (has_our_main && main_launches) continue;
    for (const bool opens_sizes : {true, false}) {
      Program program = make_program(*this, submission, has_our_main, opens_sizes);
      if (!has_our_main && !main_launches) {
        program.notes.emplace_back(
            "run with its own main, since ours does not compile with it: keep the name and the "
            "parameters of the function that main calls");
      }
      if (all.empty() || program.source != all.back().source) all.push_back(program);
    }
  }
  return all;
}

}  // namespace hipladder::grade
