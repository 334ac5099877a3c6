#pragma once

#include "common/keys/input_file.hpp"
#include "common/keys/key_files.hpp"
#include "common/keys/output_file.hpp"

namespace hipladder::npy {

/// Throws BadContent for a file that is not one whole array of a key type.
KeyArray read(InputFile& file, const ReadOptions& options);

void write(OutputFile& file, const KeyArray& array);

}  // namespace hipladder::npy
