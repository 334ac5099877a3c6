// What an HSA program has done wrong. The checker makes a finding of each, with its lines.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "platforms/cpu/src/checker.hpp"

namespace hipladder::cpu::hsa {

using checker::Kind;
using checker::Mistake;
using checker::Site;

/// The program's line. Null without the checker.
inline Site this_site() {
  if constexpr (checker::enabled) return checker::this_site();
  return nullptr;
}

/// One that a GPU lets pass, whatever comes of it.
inline void note([[maybe_unused]] const Mistake& mistake) {
  if constexpr (checker::enabled) checker::report_mistake(mistake);
}

/// One that ends a queue or the program, so it is also told without the checker.
inline void tell(const Mistake& mistake) {
  if constexpr (checker::enabled) return checker::report_mistake(mistake);
  std::fprintf(stderr, "hipladder: %s. %s\n", mistake.message.c_str(), mistake.advice.c_str());
}

/// Where AMD's runtime would abort, or hang.
[[noreturn]] inline void stop_program([[maybe_unused]] const char* cause) {
  std::fflush(nullptr);
  if constexpr (checker::enabled) checker::stop_program(cause);
  std::abort();
}

}  // namespace hipladder::cpu::hsa
