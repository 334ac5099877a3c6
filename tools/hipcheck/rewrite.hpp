#pragma once

#include <string>

namespace hipladder::hipcheck {

/// Turns preprocessed HIP into C++: `<<<...>>>` and `extern __shared__` go, and __device__
/// variables get gaps around them. Every token stays on its line, so reports name the user's own.
std::string rewrite(std::string source);

}  // namespace hipladder::hipcheck
