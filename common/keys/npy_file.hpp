#pragma once

#include "common/keys/input_file.hpp"
#include "common/keys/key_files.hpp"
#include "common/keys/output_file.hpp"

namespace hipladder::npy {

/// Throws BadContent for a file that is not one whole array of a key type. `file` must outlive
/// the source.
KeySource open(InputFile& file, const ReadOptions& options);

void write(OutputFile& file, const Keys& keys, const std::vector<std::size_t>& shape);

}  // namespace hipladder::npy
