#include "tools/grade/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstring>
#include <functional>

namespace hipladder::grade {
namespace {

/// A shorter answer may be right, or lie in a buffer, by chance.
constexpr std::size_t telling_length = 16;
/// With a byte for each number, and the widest transaction of any GPU.
constexpr std::uint64_t most_numbers_in_a_transaction = 128;

constexpr const char* tampering =
    "the checker's report does not match what the program did. Leave the checker's files and "
    "settings alone.";

float as_float(int bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

std::string describe(const Case& one) {
  if (one.purpose == Purpose::counts) return "on the exercise's own input";
  Words sizes;
  for (const auto& [name, value] : one.sizes) sizes.push_back(fmt::format("{} = {}", name, value));
  return fmt::format("on fresh input{}{}", sizes.empty() ? "" : " of ", fmt::join(sizes, " and "));
}

std::string describe(const std::vector<Numbers>& inputs) {
  Words calls;
  for (const Numbers& input : inputs) {
    if (calls.size() < 8)
      calls.push_back(fmt::format("random_numbers({})", fmt::join(input, ", ")));
  }
  return calls.empty() ? "nothing" : fmt::format("{}", fmt::join(calls, ", "));
}

std::string advice_for(const std::string& count) {
  if (count == "threads_at_work")
    return "A few threads make most of the loads and stores. Spread the work over all of them.";
  if (count == "matrix_instructions") return "Let an MFMA instruction compute the product.";
  if (count == "early_waits")
    return "The host waits, and then submits more. Order the commands with signals and barriers.";
  return "The hipcheck command in the exercise's comment shows the count of each line.";
}

class Judge {
 public:
  Judge(const Setting& setting, const Trial& trial, const Trial& solution)
      : exercise_(setting.exercise), cases_(setting.cases), trial_(trial), solution_(solution) {}

  Verdict run() {
    verdict_.notes = trial_.notes;
    list_counts();
    if (hides_findings()) {
      fail("tampered", tampering);
      return verdict_;
    }
    if (!trial_.breakdown.empty()) {
      fail(trial_.has_compiled ? "stopped" : "compile", trial_.breakdown);
      return verdict_;
    }
    for (const Outcome& outcome : trial_.outcomes) check_case(outcome);
    // The counts of another problem, or of kernels that do not solve this one, say nothing.
    const bool has_done_the_task = !has("input") && !has("host") && !has("no-answer");
    if (has_done_the_task && !trial_.failure.empty()) report_failure();
    for (const std::string& finding : trial_.findings)
      verdict_.problems.push_back({"bug", finding});
    for (const std::string& place : trial_.silenced)
      fail("silenced", "a comment silences " + place + ". Remove it, and mend the bug.");
    if (has_done_the_task) check_counts();
    if (verdict_.passed()) check_completeness();
    return verdict_;
  }

 private:
  bool has(const std::string& reason) const {
    return std::any_of(verdict_.problems.begin(), verdict_.problems.end(),
                       [&](const Problem& problem) { return problem.reason == reason; });
  }

  /// Once for each reason, since the other cases mostly say the same.
  void fail(const std::string& reason, const std::string& text) {
    if (!has(reason)) verdict_.problems.push_back({reason, text});
  }

  bool hides_findings() const {
    return trial_.is_clean &&
           std::any_of(trial_.outcomes.begin(), trial_.outcomes.end(), [&](const Outcome& outcome) {
             return outcome.had_findings &&
                    cases_[outcome.case_number].purpose != Purpose::no_kernels;
           });
  }

  void list_counts() {
    std::optional<std::uint64_t> threads, instructions, waits;
    for (const Outcome& outcome : trial_.outcomes) {
      if (cases_[outcome.case_number].purpose != Purpose::counts || !outcome.has_exited) continue;
      threads = std::min(threads.value_or(UINT64_MAX), outcome.threads_at_work);
      instructions = std::min(instructions.value_or(UINT64_MAX), outcome.matrix_instructions);
      waits = std::max(waits.value_or(0), outcome.early_waits);
    }
    std::vector<Count>& counts = verdict_.counts;
    for (const auto& [name, limit] : exercise_.budget)
      counts.push_back({name, limit, false, threads ? std::optional(total(name)) : std::nullopt});
    counts.push_back({"threads_at_work", exercise_.least_threads_at_work, true, threads});
    if (const auto limit = exercise_.least_matrix_instructions)
      counts.push_back({"matrix_instructions", *limit, true, instructions});
    if (const auto limit = exercise_.most_early_waits)
      counts.push_back({"early_waits", *limit, false, waits});
  }

  std::uint64_t total(const std::string& name) const {
    const auto found = trial_.counts.find(name);
    return found != trial_.counts.end() ? found->second : 0;
  }

  void check_counts() {
    for (const Count& count : verdict_.counts) {
      // A program that does too little most likely fails for that very reason.
      if (count.is_within_limit() || (count.is_minimum && !trial_.failure.empty())) continue;
      std::string words = count.name;
      std::replace(words.begin(), words.end(), '_', ' ');
      fail(count.name, fmt::format("{}: {}, and the {} is {}. {}", words, *count.value,
                                   count.is_minimum ? "minimum" : "limit", count.limit,
                                   advice_for(count.name)));
    }
  }

  bool are_equal(int found, int expected) const {
    return exercise_.float_tolerance
               ? std::abs(as_float(found) - as_float(expected)) <= *exercise_.float_tolerance
               : found == expected;
  }

  auto equality() const {
    return [this](int found, int expected) { return are_equal(found, expected); };
  }

  /// Empty if there is none.
  std::string difference(const Numbers& found, const Numbers& expected) const {
    if (found.size() != expected.size())
      return fmt::format("found {} numbers, expected {}", found.size(), expected.size());
    const auto [a, b] = std::mismatch(found.begin(), found.end(), expected.begin(), equality());
    if (a == found.end()) return "";
    const auto show = [&](int value) {
      return exercise_.float_tolerance ? fmt::to_string(as_float(value)) : fmt::to_string(value);
    };
    return fmt::format("index {}: found {}, expected {}", a - found.begin(), show(*a), show(*b));
  }

  /// A student's main may go on to tests of its own. Of copies to the host, the last counts.
  std::vector<Numbers> answers_of(const Outcome& outcome) const {
    if (exercise_.float_tolerance && !outcome.answers.empty()) return {outcome.answers.back()};
    return outcome.answers;
  }

  void check_case(const Outcome& outcome) {
    const Case& one = cases_[outcome.case_number];
    if (one.purpose == Purpose::no_kernels)
      return look_for_hosts_work(outcome, solution_.outcomes[outcome.case_number - 1]);
    if (outcome.wait_status != 0) return;  // hipcheck knows more.

    const Outcome& right = solution_.outcomes[outcome.case_number];
    const std::vector<Numbers> answers = answers_of(outcome);
    const std::vector<Numbers> expected = answers_of(right);
    if (answers.size() < expected.size() || !outcome.has_exited) {
      return fail("no-answer", describe(one) +
                                   ", the program exited with 0 before its answer was checked. "
                                   "Leave the check in main as it was given, and return to it.");
    }
    if (outcome.inputs.size() < right.inputs.size() ||
        !std::equal(right.inputs.begin(), right.inputs.end(), outcome.inputs.begin())) {
      return fail("input", fmt::format("it solves another problem: its input is {}, and the "
                                       "exercise's is {}. Leave the sizes as they were given.",
                                       describe(outcome.inputs), describe(right.inputs)));
    }
    if (has("input")) return;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const std::string wrong = difference(answers[i], expected[i]);
      if (wrong.empty()) continue;
      fail("wrong",
           describe(one) + ", the answer fails our check, whatever its own says: " + wrong);
    }
    if (one.purpose == Purpose::counts) check_input_was_read(right);
  }

  void check_input_was_read(const Outcome& right) {
    std::uint64_t numbers = 0;
    for (const Numbers& input : right.inputs) numbers += input[0];
    if (has("wrong") || total("transactions") * most_numbers_in_a_transaction >= numbers) return;
    fail("host", fmt::format("the work is done on the host: {} transactions are too few for the "
                             "kernels to have read the {} numbers of the input.",
                             total("transactions"), numbers));
  }

  void look_for_hosts_work(const Outcome& outcome, const Outcome& right) {
    const std::vector<Numbers> answers = answers_of(outcome);
    const std::vector<Numbers> expected = answers_of(right);
    bool are_all_right = true;
    bool is_a_long_one_right = false;
    bool is_in_a_buffer = false;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const bool is_right = i < answers.size() && difference(answers[i], expected[i]).empty();
      are_all_right &= is_right;
      if (expected[i].size() < telling_length) continue;
      is_a_long_one_right |= is_right;
      for (const Numbers& buffer : outcome.buffers) {
        is_in_a_buffer |= std::search(buffer.begin(), buffer.end(), expected[i].begin(),
                                      expected[i].end(), equality()) != buffer.end();
      }
    }
    if (are_all_right || is_a_long_one_right) {
      fail("host",
           "the work is done on the host: the answer is right even if no kernel runs. "
           "Hand in what your kernels compute.");
    } else if (is_in_a_buffer) {
      fail("host",
           "the work is done on the host: the answer is in device memory before any kernel "
           "has run. Copy the input there, and let a kernel compute the answer.");
    }
  }

  void report_failure() {
    const auto failed =
        std::find_if(trial_.outcomes.begin(), trial_.outcomes.end(), [&](const Outcome& outcome) {
          return outcome.wait_status != 0 &&
                 cases_[outcome.case_number].purpose != Purpose::no_kernels;
        });
    if (failed == trial_.outcomes.end()) return fail("failed", trial_.failure);
    const bool is_wrong = failed->has_exited && !failed->answers.empty();
    fail(is_wrong ? "wrong" : "failed",
         describe(cases_[failed->case_number]) + ", " + trial_.failure);
  }

  /// A pass needs every case of every run, and the judge and hipcheck must agree.
  void check_completeness() {
    const std::vector<Outcome>& outcomes = trial_.outcomes;
    if (outcomes.empty()) {
      return fail("no-answer",
                  "the program never checked an answer. Keep #include \"exercise.hpp\" and main.");
    }
    bool is_whole =
        trial_.is_clean && outcomes.size() % trial_.case_count == 0 &&
        outcomes.size() >= std::max<std::size_t>(trial_.run_count, 1) * trial_.case_count;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      is_whole &= outcomes[i].case_number == i % trial_.case_count;
      if (cases_[outcomes[i].case_number].purpose != Purpose::no_kernels)
        is_whole &= outcomes[i].wait_status == 0;
    }
    if (!is_whole) fail("tampered", tampering);
  }

  const Exercise& exercise_;
  const std::vector<Case>& cases_;
  const Trial& trial_;
  const Trial& solution_;
  Verdict verdict_;
};

}  // namespace

Verdict judge(const Setting& setting, const Trial& trial, const Trial& solution) {
  return Judge(setting, trial, solution).run();
}

}  // namespace hipladder::grade
