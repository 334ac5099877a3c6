// Keys as text: a list of numbers, or one column of a table. What is refused throws BadContent.
#pragma once

#include "common/keys/excerpt.hpp"
#include "common/keys/input_file.hpp"
#include "common/keys/key_files.hpp"

namespace hipladder::text {

using Fields = std::function<void(const std::function<void(Span)>&)>;  ///< Visits each in turn.
using Notes = std::vector<std::string>;

Fields find_list(Span body, const ReadOptions& options, Notes& notes);
KeySource open(InputFile& file, const ReadOptions& options);

}  // namespace hipladder::text
