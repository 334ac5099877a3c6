// File names and much of the text come from students, so none of it may act on what shows it.
#pragma once

#include "tools/grade/verdict.hpp"

namespace hipladder::grade {

struct Results {
  std::string exercise;
  unsigned seed;
  std::vector<Verdict> verdicts;  ///< At least one, and all with the same counts.
};

std::string to_table(const Results& results);
std::string to_json(const Results& results);
std::string to_csv(const Results& results);

/// One line of UTF-8, with a question mark for each control character and each stray byte.
std::string printable(const std::string& text);

}  // namespace hipladder::grade
