// Runs the program once for each case, so that a submission is compiled once for all of them.
// This happens before any code of the submission, and each case is a process of its own.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <map>
#include <sstream>
#include <string>

#include "platforms/check/kinds.hpp"
#include "platforms/check/profile.hpp"
#include "platforms/check/report.hpp"
#include "platforms/host/lasting.hpp"
#include "tools/grade/judge/judge.hpp"
#include "tools/grade/judge/parts.hpp"

namespace hipladder::judge {
namespace {

using grade::Purpose;
using grade::Tag;

/// With no kernels, a host that waits for one may wait for ever.
constexpr unsigned seconds_without_kernels = 3;
/// A longer one is wrong, and would fill the records.
constexpr std::size_t longest_answer = 1 << 18;

struct Case {
  Purpose purpose = Purpose::answers;
  unsigned seed = 0;
  std::map<std::string, int> sizes;
};

Case& this_case() { return lasting<Case>(); }

int records = -1;

Case parse_case(const std::string& line) {
  std::istringstream words(line);
  Case parsed;
  int purpose = 0;
  words >> purpose >> parsed.seed;
  parsed.purpose = static_cast<Purpose>(purpose);
  for (std::string name; words >> name;) words >> parsed.sizes[name];
  return parsed;
}

std::string take_variable(const char* name) {
  const char* const found = std::getenv(name);
  std::string value = found != nullptr ? found : "";
  unsetenv(name);
  return value;
}

/// The checker reads each setting once. After that the program can neither change them, nor learn
/// from its environment where the report is.
void fix_checker_settings() {
  checker::emit("", "");
  checker::is_ignored(checker::Kind::race);
  checker::is_profiling();
  setenv(checker::report_variable, "/dev/null", 1);
}

void enter_case() {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  const Purpose purpose = this_case().purpose;
  setenv(checker::profile_variable, purpose == Purpose::counts ? "1" : "0", 1);
  if (purpose == Purpose::no_kernels) {
    setenv(checker::report_variable, "/dev/null", 1);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    alarm(seconds_without_kernels);
  }
  fix_checker_settings();
  watch_kernels(purpose != Purpose::no_kernels);
}

/// So that hipcheck sees what happened to the case.
[[noreturn]] void end_as(int status) {
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    std::raise(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

/// Returns only in the process of a case, which goes on to the program's `main`.
[[gnu::constructor(101)]] void run_cases() {
  records = open(take_variable(grade::records_variable).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  std::istringstream lines(take_variable(grade::cases_variable));
  int number = 0;
  for (std::string line; std::getline(lines, line); ++number) {
    this_case() = parse_case(line);
    record(Tag::start, {number});
    const pid_t child = fork();
    if (child == 0) return enter_case();
    if (child < 0) _exit(EXIT_FAILURE);
    int status = 0;
    while (waitpid(child, &status, 0) != child && errno == EINTR) continue;
    record(Tag::wait_status, {status});
    if (status != 0 && this_case().purpose != Purpose::no_kernels) end_as(status);
  }
  _exit(EXIT_SUCCESS);
}

}  // namespace

void record(Tag tag, const void* numbers, std::size_t count) {
  int head[] = {static_cast<int>(tag), static_cast<int>(count)};
  const iovec parts[] = {{head, sizeof head}, {const_cast<void*>(numbers), count * sizeof(int)}};
  if (writev(records, parts, 2) < 0) _exit(EXIT_FAILURE);
}

unsigned seed() { return this_case().seed; }

int size(const char* name, int as_given) {
  const auto found = this_case().sizes.find(name);
  return found != this_case().sizes.end() ? found->second : as_given;
}

void note_input(int count, int limit) { record(Tag::input, {count, limit}); }

bool accepts_unchecked(const std::vector<int>& answer) {
  record(Tag::answer, answer.data(), std::min(answer.size(), longest_answer));
  return this_case().purpose == Purpose::no_kernels;
}

}  // namespace hipladder::judge
