// What --genco does.
#pragma once

#include "platforms/cpu/hipcc-cpu/request.hpp"
#include "platforms/cpu/hipcc-cpu/steps.hpp"

namespace hipladder::hipcc {

/// `source` is the file, with the preprocessor's flags. The first GPU's code object holds that of
/// the second, and each has the host's code both with the checker's hooks and without.
void build_code_object(Request request, const std::vector<Gpu>& gpus, const Words& source,
                       bool is_cuda, const std::string& output, Steps& steps);

}  // namespace hipladder::hipcc
