#pragma once

#include <optional>
#include <string>

#include "common/keys/text_scan.hpp"

namespace hipladder::text {

/// The titles, column names and comments above the keys.
struct Header {
  Lines body;                         ///< what follows them
  std::optional<Line> names;          ///< the last line that is no comment
  std::optional<std::string> remark;  ///< tells the user what was skipped
};

/// A line that could be a mistyped key is left in the body, where it will be refused.
Header split_header(Lines lines);

}  // namespace hipladder::text
