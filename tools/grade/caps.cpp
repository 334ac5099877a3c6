#include "tools/grade/caps.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::grade {
namespace {

namespace fs = std::filesystem;
using namespace hipcc;
using Clock = std::chrono::steady_clock;

constexpr auto between_looks = std::chrono::milliseconds(20);
constexpr rlim_t most_open_files = 64;

std::atomic<int> stop_signal{0};

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t start(const Command& command, const fs::path& folder, const Caps& caps) {
  Words words = command.words;
  Words settings;
  for (const auto& [name, value] : command.environment)
    settings.push_back(fmt::format("{}={}", name, value));
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(settings);

  const pid_t child = fork();
  if (child < 0)
    throw Error(ExitCode::runtime_failure, fmt::format("fork: {}", std::strerror(errno)));
  if (child != 0) return child;

  // Other threads may hold the allocator's lock, so nothing here allocates.
  setsid();
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(creat(command.output.c_str(), 0600), STDOUT_FILENO);
  dup2(creat(command.errors.c_str(), 0600), STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_FSIZE, caps.bytes_of_a_file);
  limit(RLIMIT_NOFILE, most_open_files);
  if (chdir(folder.c_str()) == 0) execvpe(arguments[0], arguments.data(), environment.data());
  dprintf(STDERR_FILENO, "cannot run %s: %m\n", arguments[0]);
  _exit(EXIT_FAILURE);
}

struct Use {
  std::uint64_t memory_bytes = 0;
  unsigned threads = 0;
};

/// The checker reserves far more addresses than it touches, so RLIMIT_AS cannot cap its memory.
void add_use(const std::string& process, unsigned most_threads, Use& use) {
  const fs::path folder = "/proc/" + process;
  std::uint64_t most_pages = 0;
  std::error_code has_ended;
  for (fs::directory_iterator task(folder / "task", has_ended), end;
       task != end && use.threads <= most_threads; task.increment(has_ended)) {
    ++use.threads;
    std::uint64_t reserved_pages = 0;
    std::uint64_t resident_pages = 0;
    std::ifstream(task->path() / "statm") >> reserved_pages >> resident_pages;
    most_pages = std::max(most_pages, resident_pages);
    for (const std::string& child : split(read_file(task->path() / "children"), ' '))
      add_use(child, most_threads, use);
  }
  use.memory_bytes += most_pages * sysconf(_SC_PAGESIZE);
}

std::string find_passed_cap(pid_t child, const Command& command, const Caps& caps,
                            Clock::time_point deadline) {
  if (Clock::now() > deadline) return fmt::format("it took more than {} s", caps.seconds);
  for (const fs::path& file : {command.output, command.errors}) {
    std::error_code is_absent;
    if (fs::file_size(file, is_absent) > caps.output_bytes && !is_absent)
      return fmt::format("it printed more than {} MiB", caps.output_bytes / mebibyte);
  }
  Use use;
  add_use(std::to_string(child), caps.threads, use);
  if (use.threads > caps.threads)
    return fmt::format("it started more than {} processes or host threads", caps.threads);
  if (use.memory_bytes > caps.memory_bytes)
    return fmt::format("it used more than {} MiB of memory", caps.memory_bytes / mebibyte);
  return "";
}

/// It stays a zombie, which keeps its number from being given to another process.
bool has_ended(pid_t child) {
  siginfo_t ending{};
  return waitid(P_PID, child, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid != 0;
}

}  // namespace

CappedEnding run_capped(const Command& command, const fs::path& folder, const Caps& caps) {
  const auto deadline = Clock::now() + std::chrono::seconds(caps.seconds);
  const pid_t child = start(command, folder, caps);
  CappedEnding ending;
  for (bool is_over = false; !is_over && ending.passed_cap.empty() && stop_signal == 0;) {
    std::this_thread::sleep_for(between_looks);
    is_over = has_ended(child);
    ending.passed_cap = find_passed_cap(child, command, caps, deadline);
  }
  kill(child, SIGKILL);
  kill(-child, SIGKILL);
  int status = -1;
  while (waitpid(child, &status, 0) != child && errno == EINTR) continue;
  if (stop_signal != 0) throw Interrupted{stop_signal};
  ending.succeeded = status == 0 && ending.passed_cap.empty();
  return ending;
}

void catch_interruptions() {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    if (std::signal(signal, [](int caught) { stop_signal = caught; }) == SIG_IGN)
      std::signal(signal, SIG_IGN);
  }
}

bool can_watch_processes() {
  return fs::exists(fmt::format("/proc/self/task/{}/children", getpid()));
}

}  // namespace hipladder::grade
