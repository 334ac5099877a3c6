#include "platforms/cpu/hipcc-cpu/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>

#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::hipcc {
namespace {

volatile std::sig_atomic_t running_child = 0;
volatile std::sig_atomic_t stop_signal = 0;
volatile std::sig_atomic_t is_late = 0;

void pass_signals_on() {
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    stop_signal = signal;
    if (running_child != 0) kill(running_child, signal);
  };
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  action.sa_handler = [](int) {
    if (running_child != 0) kill(running_child, is_late != 0 ? SIGKILL : SIGTERM);
    is_late = 1;
    alarm(1);
  };
  sigaction(SIGALRM, &action, nullptr);
  // A program may close its input early. Unlike SIG_IGN, a handler is not inherited.
  action.sa_handler = [](int) {};
  sigaction(SIGPIPE, &action, nullptr);
}

std::vector<std::string> environment_for(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto replaces = [&](const auto& setting) {
      return starts_with(*entry, setting.first + "=");
    };
    if (std::none_of(command.environment.begin(), command.environment.end(), replaces))
      entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : command.environment)
    entries.push_back((name + "=").append(value));
  return entries;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::transform(strings.begin(), strings.end(), pointers.begin(),
                 [](const std::string& text) { return const_cast<char*>(text.c_str()); });
  return pointers;
}

pid_t start(const Command& command, int input) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (input >= 0) posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  for (const auto& [descriptor, path] :
       {std::pair{STDOUT_FILENO, command.output}, {STDERR_FILENO, command.errors}}) {
    if (path.empty()) continue;
    posix_spawn_file_actions_addopen(&actions, descriptor, path.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  }
  if (command.output_to_errors)
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

  pid_t child = 0;
  const int error =
      posix_spawnp(&child, command.words[0].c_str(), &actions, nullptr,
                   pointers_to(command.words).data(), pointers_to(environment_for(command)).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    refuse("cannot run " + command.words[0] + ": " + std::strerror(error));
  }
  return child;
}

Ending ending_of(int status) {
  return WIFSIGNALED(status) ? Ending{0, WTERMSIG(status), is_late != 0}
                             : Ending{WEXITSTATUS(status), 0, is_late != 0};
}

Ending await(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) != child && errno == EINTR) continue;
  return ending_of(status);
}

bool becomes_ready(int descriptor, short event) {
  constexpr int milliseconds = 10;
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string pattern =
      std::filesystem::absolute(std::filesystem::temp_directory_path() / "hipladder-XXXXXX");
  if (mkdtemp(pattern.data()) == nullptr) {
    throw Error(ExitCode::runtime_failure,
                "cannot create " + pattern + ": " + std::strerror(errno) + "; set TMPDIR");
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

ExitCode end_if_interrupted(const std::function<ExitCode()>& body) {
  try {
    return body();
  } catch (const Interrupted& interrupted) {
    std::signal(interrupted.signal, SIG_DFL);
    std::raise(interrupted.signal);
    return ExitCode::runtime_failure;
  }
}

SharedInput::SharedInput()
    : start_(lseek(STDIN_FILENO, 0, SEEK_CUR)),
      needs_relay_(start_ < 0 && isatty(STDIN_FILENO) == 0) {}

void SharedInput::rewind() {
  if (start_ >= 0) lseek(STDIN_FILENO, start_, SEEK_SET);
  sent_ = 0;
}

bool SharedInput::relay_into(int pipe) {
  if (sent_ < received_.size()) {
    if (!becomes_ready(pipe, POLLOUT)) return true;
    const ssize_t bytes =
        write(pipe, &received_[sent_], std::min<std::size_t>(received_.size() - sent_, PIPE_BUF));
    if (bytes < 0) return false;
    sent_ += bytes;
    return true;
  }
  if (!ended_ && becomes_ready(STDIN_FILENO, POLLIN)) {
    char block[65536];
    const ssize_t bytes = read(STDIN_FILENO, block, sizeof block);
    ended_ = bytes <= 0;
    if (!ended_) received_.append(block, bytes);
  }
  return !ended_;
}

Ending run(const Command& command, SharedInput* input) {
  pass_signals_on();
  std::fflush(stdout);
  int ends[2] = {-1, -1};
  if (input != nullptr) input->rewind();
  const bool relays = input != nullptr && input->needs_relay() && pipe2(ends, O_CLOEXEC) == 0;
  const pid_t child = running_child = start(command, ends[0]);
  if (stop_signal != 0) kill(child, stop_signal);
  is_late = 0;
  alarm(command.seconds);

  int status = 0;
  bool ended = false;
  if (relays) {
    close(ends[0]);
    while (!ended && input->relay_into(ends[1])) ended = waitpid(child, &status, WNOHANG) == child;
    close(ends[1]);
  }
  while (!ended) ended = waitpid(child, &status, 0) == child || errno != EINTR;
  running_child = 0;
  alarm(0);
  if (stop_signal != 0) throw Interrupted{stop_signal};
  return ending_of(status);
}

Ending run_quietly(const Command& command) { return await(start(command, -1)); }

std::vector<Ending> run_together(const std::vector<Command>& commands) {
  pass_signals_on();
  is_late = 0;
  std::vector<pid_t> children;
  children.reserve(commands.size());
  for (const Command& command : commands) children.push_back(start(command, -1));
  std::vector<Ending> endings;
  for (const pid_t child : children) {
    running_child = child;
    if (stop_signal != 0) kill(child, stop_signal);
    endings.push_back(await(child));
  }
  running_child = 0;
  if (stop_signal != 0) throw Interrupted{stop_signal};
  return endings;
}

}  // namespace hipladder::hipcc
