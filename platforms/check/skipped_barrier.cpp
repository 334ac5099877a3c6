#include "skipped_barrier.hpp"

#include <algorithm>
#include <cstdlib>

#include "kinds.hpp"
#include "source.hpp"

namespace hipladder::checker {
namespace {

bool ends_with_path(const std::string& place, const std::string& end) {
  const std::size_t start = place.size() - end.size();
  return place == end || (place.size() > end.size() && place[start - 1] == '/' &&
                          place.compare(start, end.size(), end) == 0);
}

const char* skipped_line() {
  static const char* const line = std::getenv(skip_variable);
  return line;
}

bool has_skipped_line(const Frames& frames) {
  return std::any_of(frames.begin(), frames.end(), [](const Frame& frame) {
    return ends_with_path(frame.text(), skipped_line());
  });
}

}  // namespace

bool is_barrier_skipped(Address site, bool is_waves) {
  if (skipped_line() == nullptr) return false;
  Frames frames = frames_at(site);
  frames.resize(is_waves ? 2 : 1);
  return has_skipped_line(frames);
}

bool is_call_skipped() {
  return skipped_line() != nullptr && has_skipped_line(CallStack::here().frames());
}

}  // namespace hipladder::checker
