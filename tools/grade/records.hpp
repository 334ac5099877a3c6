// What the grader and the judge inside a submission tell each other.
#pragma once

namespace hipladder::grade {

/// A line for each case: its Purpose as a number, its seed, and any sizes as "name value".
inline constexpr const char* cases_variable = "HIPLADDER_JUDGE_CASES";
/// The file that takes the records.
inline constexpr const char* records_variable = "HIPLADDER_JUDGE_RECORDS";

enum class Purpose {
  counts,      ///< The exercise's own input, so that the budget means the same for everybody.
  answers,     ///< Fresh input.
  no_kernels,  ///< Fresh input, and no launch runs. What is right all the same is the host's work.
};

/// A record is a row of ints: its tag, the length of the rest, and the rest.
enum class Tag {
  start,        ///< The case's number.
  input,        ///< The arguments of a call of random_numbers.
  answer,       ///< The numbers.
  buffer,       ///< With no kernels: what an allocation held when one would have run.
  early_wait,   ///< The host waited for a signal, and then submitted more.
  work,         ///< At exit: threads at work, matrix instructions, and 1 if there were findings.
  wait_status,  ///< How the case's process ended.
};

}  // namespace hipladder::grade
