// Runs other programs, never through a shell.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "platforms/host/error.hpp"

namespace hipladder::hipcc {

/// A folder that is removed, with all that is in it, when this goes.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

struct Command {
  std::vector<std::string> words;
  std::vector<std::pair<std::string, std::string>> environment;  ///< Added to our own.
  std::filesystem::path output;                                  ///< Ours if empty.
  std::filesystem::path errors;
  bool output_to_errors = false;
  unsigned seconds = 0;  ///< If not zero, it then gets SIGTERM, and a second later SIGKILL.
};

struct Ending {
  int exit_code = 0;
  int signal = 0;
  bool is_late = false;

  bool succeeded() const { return exit_code == 0 && signal == 0 && !is_late; }
};

/// Thrown once a signal has asked us to stop, so that temporary files are removed first.
struct Interrupted {
  int signal;
};

/// If `body` is interrupted, this process then ends by the same signal.
ExitCode end_if_interrupted(const std::function<ExitCode()>& body);

/// Our standard input, from its start for each program that is run with it.
class SharedInput {
 public:
  SharedInput();

  /// False for a file, which is rewound instead, and for a terminal, where the user types again.
  bool needs_relay() const { return needs_relay_; }
  void rewind();

  /// Waits a moment for a chance to move some input into `pipe`. False once all has been sent.
  bool relay_into(int pipe);

 private:
  long start_;
  bool needs_relay_;
  std::string received_;
  std::size_t sent_ = 0;
  bool ended_ = false;
};

/// Throws Error if the program cannot be started.
Ending run(const Command& command, SharedInput* input = nullptr);
/// For a library, which must leave the signals of its program alone.
Ending run_quietly(const Command& command);
std::vector<Ending> run_together(const std::vector<Command>& commands);

}  // namespace hipladder::hipcc
