// Which kernel to launch: the built-in one, or the one that --code-object and --kernel name.
#pragma once

#include <vector>

#include "common/hsa/code_object.hpp"
#include "common/keys/key_array.hpp"
#include "samples/bitonic_sort_hsa/settings.hpp"

namespace hipladder::bitonic_hsa {

inline constexpr const char* kernel_signature =
    "__global__ void stage_pass(Key* keys, size_t comparators, unsigned stage, unsigned pass, "
    "bool increasing)";

/// The user's code object, or else a built-in one for each target of the build.
std::vector<hsa::CodeObject> load_code_objects(const Settings& settings);

/// Throws a bad_input Error unless `code` has the kernel, with the parameters of the signature.
const hsa::KernelMetadata& choose_kernel(const hsa::CodeObject& code, const Settings& settings,
                                         KeyType type);

}  // namespace hipladder::bitonic_hsa
