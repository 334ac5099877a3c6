#include "common/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "common/program.hpp"

namespace hipladder {

constexpr const char* erase_line = "\r\x1b[K";

Progress::Progress(std::string activity) : activity_(std::move(activity)) {
  if (isatty(STDERR_FILENO) != 0) painter_ = std::thread(&Progress::show_until_done, this);
}

void Progress::note(const std::string& line) {
  say((isatty(STDERR_FILENO) != 0 ? erase_line : "") + line + '\n');
}

void Progress::end() {
  if (!painter_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    done_ = true;
  }
  wake_.notify_one();
  painter_.join();
}

void Progress::set(std::string activity) {
  const std::lock_guard lock(mutex_);
  activity_ = std::move(activity);
}

void Progress::show_until_done() {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  const auto is_done = [this] { return done_; };

  std::unique_lock lock(mutex_);
  if (wake_.wait_for(lock, 1s, is_done)) return;
  do {
    const auto seconds = (std::chrono::steady_clock::now() - start) / 1s;
    say(fmt::format("{}[{} s] {:.68}", erase_line, seconds, activity_));
  } while (!wake_.wait_for(lock, 250ms, is_done));
  say(erase_line);
}

}  // namespace hipladder
