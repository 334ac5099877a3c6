#pragma once

#include "common/keys/input_file.hpp"
#include "common/keys/key_files.hpp"
#include "common/keys/output_file.hpp"

namespace hipladder::text {

/// Throws BadContent for a file that is not a flat list of numbers.
KeyArray read(InputFile& file, const ReadOptions& options);

/// One key a line, as to_text gives it.
void write(OutputFile& file, const Keys& keys);

}  // namespace hipladder::text
