// Our copy of an exercise, and the programs that are made from it and a submission.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platforms/cpu/hipcc-cpu/text.hpp"
#include "tools/grade/records.hpp"

namespace hipladder::grade {

using hipcc::Words;
using Sizes = std::map<std::string, int>;

inline const std::filesystem::path checkout = HIPLADDER_CHECKOUT;

struct Case {
  Purpose purpose;
  unsigned seed;
  Sizes sizes{};  ///< Those that differ from the exercise's.
};

/// A way to turn a submission into a program that the judge can drive.
struct Program {
  std::string source;
  bool has_our_main = false;
  bool takes_sizes = false;
  Words notes{};  ///< What it lacks, for whoever reads the result.
};

struct Exercise {
  /// Throws Error if there is none of that name.
  Exercise(const std::string& name, const std::vector<std::filesystem::path>& submissions);

  std::vector<Case> cases(unsigned seed) const;
  /// The best first. A later one is for a submission with which the earlier do not compile.
  std::vector<Program> programs(const std::string& submission) const;

  std::string name;
  std::string source;
  std::string solution;
  // From the command in its comment:
  std::vector<std::pair<std::string, std::uint64_t>> budget;  ///< By the profile's names.
  Words other_flags;
  // From grading.json:
  std::vector<Sizes> sizes;
  std::uint64_t least_threads_at_work = 8;
  std::optional<std::uint64_t> least_matrix_instructions;
  std::optional<std::uint64_t> most_early_waits;
  std::optional<double> float_tolerance;
};

}  // namespace hipladder::grade
