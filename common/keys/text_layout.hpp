#pragma once

#include <optional>
#include <string>

#include "common/keys/text_header.hpp"

namespace hipladder::text {

/// Throws BadContent if splitting the body into fields could misread it: if it is a table with
/// named columns, or if its commas or spaces may be marks within numbers. Returns a remark for
/// a layout that is read as a flat list but might have been meant otherwise.
std::optional<std::string> check_layout(const Header& header);

}  // namespace hipladder::text
