#include "checker_test.hpp"

#include <gmock/gmock.h>

namespace hipladder::test {
namespace {

using namespace testing;

void expect_ending(Program program, bool bug, const Matcher<const std::string&>& errors) {
  for (const int device : {0, 1}) {
    SCOPED_TRACE(Message() << "device " << device << (bug ? ", with" : ", without") << " the bug");
    EXPECT_EXIT((hipSetDevice(device), program(bug), std::exit(0)), ExitedWithCode(bug ? 1 : 0),
                errors);
  }
}

}  // namespace

void expect_clean(Program program) { expect_ending(program, false, IsEmpty()); }

void expect_finding(const std::string& kind, const std::string& pattern, Program program) {
  expect_ending(program, true,
                AllOf(StartsWith("hipcheck: [" + kind + "]"), ContainsRegex(pattern),
                      Not(HasSubstr("\nhipcheck:"))));
  expect_clean(program);
}

}  // namespace hipladder::test
