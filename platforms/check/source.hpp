// From code addresses to the user's source lines, by the program's debug information.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "image.hpp"

namespace hipladder::checker {

struct Frame {
  std::string file;
  int line = 0;
  std::string function;

  std::string text() const { return file + ":" + std::to_string(line); }
};

/// A line and its callers, innermost first. Frames in HIP's and the system's headers are left out.
using Frames = std::vector<Frame>;

/// The calls under way, which are cheap to note and only looked up for a report.
class CallStack {
 public:
  static CallStack here();
  /// With `only_kernels`, it stops where the scheduler has called the kernel.
  Frames frames(bool only_kernels = false) const;
  Address fingerprint() const;

 private:
  std::array<void*, 24> returns_{};
  int depth_ = 0;
};

/// The call that returns to `address`. If it is not in the user's code, the header's line.
Frames frames_at(Address address);

/// The line as the user wrote it. Empty if its file cannot be read.
std::string source_line(const std::string& file, int line);

/// hipCUB counts as rocPRIM.
bool is_rocprim_file(std::string_view path);
bool is_in_rocprim(Address address);

/// Relative to the working directory, if it lies within.
std::string short_path(std::string path);

}  // namespace hipladder::checker
