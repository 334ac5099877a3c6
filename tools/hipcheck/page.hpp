// The verdict as one page that needs no other file, and no script.
#pragma once

#include "tools/hipcheck/verdict.hpp"

namespace hipladder::hipcheck {

// These do nothing without --html, and throw Error if the page cannot be written.
void write_page(const Verdict& verdict, const Options& options);
void write_page(const BuildFailure& failure, const Options& options);
/// Takes the place of an earlier check's page, which would stay if this check ended early.
void retract_page(const Options& options);

}  // namespace hipladder::hipcheck
