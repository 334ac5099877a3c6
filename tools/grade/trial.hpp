// Compiles a submission and runs its cases under hipcheck. All that comes back is only its word,
// and verdict.cpp decides what to believe.
#pragma once

#include "tools/grade/exercise.hpp"
#include "tools/grade/sandbox.hpp"

namespace hipladder::grade {

using Numbers = std::vector<int>;

/// One case, in one of hipcheck's runs.
struct Outcome {
  std::size_t case_number = 0;
  std::vector<Numbers> inputs;
  std::vector<Numbers> answers;
  std::vector<Numbers> buffers;
  std::uint64_t early_waits = 0;
  // Known only if it has reached its exit handlers:
  bool has_exited = false;
  bool had_findings = false;
  std::uint64_t threads_at_work = 0;
  std::uint64_t matrix_instructions = 0;

  std::optional<int> wait_status;
};

struct Trial {
  Words notes;
  std::size_t case_count = 0;  ///< It was given so many, from the first on.
  std::string breakdown;       ///< Why there is nothing more to tell, if so.
  bool has_compiled = true;

  // What hipcheck says:
  bool is_clean = false;
  std::size_t run_count = 0;
  Words findings;
  Words silenced;
  std::string failure;  ///< Of the first run that failed: how it ended, and its last words.
  std::map<std::string, std::uint64_t> counts;  ///< Of the run that has most.

  std::vector<Outcome> outcomes;
};

struct Setting {
  const Exercise& exercise;
  const Sandbox& sandbox;
  std::vector<Case> cases;
  unsigned seconds_of_a_run;
  std::uint64_t memory_bytes;
};

Trial try_submission(const Setting& setting, const std::string& submission);

/// Gives the right answers. Throws Error if our solution fails.
Trial try_solution(const Setting& setting);

}  // namespace hipladder::grade
