#pragma once

#include <string_view>

namespace hipladder::hsa {

/// The metadata note of a code object: MessagePack that describes its kernels. Throws a bad_input
/// Error, worded to follow the file's name, if `file` is not a whole and loadable code object.
std::string_view metadata_note(std::string_view file);

}  // namespace hipladder::hsa
