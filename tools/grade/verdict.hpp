// Holds a submission's trial against that of our solution. No code of the submission runs here.
#pragma once

#include "tools/grade/trial.hpp"

namespace hipladder::grade {

struct Count {
  std::string name;
  std::uint64_t limit;
  bool is_minimum = false;
  std::optional<std::uint64_t> value{};  ///< None if the program did not get so far.

  bool is_within_limit() const {
    return !value || (is_minimum ? *value >= limit : *value <= limit);
  }
};

struct Problem {
  std::string reason;  ///< One word, for programs.
  std::string text;
};

struct Verdict {
  std::string file;
  std::vector<Count> counts;
  std::vector<Problem> problems;
  Words notes;

  bool passed() const { return problems.empty(); }
};

Verdict judge(const Setting& setting, const Trial& trial, const Trial& solution);

}  // namespace hipladder::grade
