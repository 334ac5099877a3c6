#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace hipladder {

/// One line on standard error that says what is going on. It shows only on a terminal, only once a
/// second has passed, and is erased with this object.
class Progress {
 public:
  explicit Progress(std::string activity);
  ~Progress() { end(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void set(std::string activity);

  /// Writes a line to standard error, in place of any that shows progress.
  static void note(const std::string& line);

  /// Erases the line for good.
  void end();

 private:
  void show_until_done();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::string activity_;
  bool done_ = false;
  std::thread painter_;
};

}  // namespace hipladder
