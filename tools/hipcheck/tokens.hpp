#pragma once

#include <string_view>
#include <vector>

namespace hipladder::hipcheck {

/// Cuts preprocessed C++ into views of its words, literals and single punctuation marks, with `::`
/// and `->` whole. Line markers and pragmas are left out.
std::vector<std::string_view> tokenize(std::string_view source);

bool is_word(std::string_view token);

}  // namespace hipladder::hipcheck
