// What the judge's own files share.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "tools/grade/records.hpp"

namespace hipladder::judge {

void record(grade::Tag tag, const void* numbers, std::size_t count);

inline void record(grade::Tag tag, std::initializer_list<int> numbers) {
  record(tag, numbers.begin(), numbers.size());
}

/// From now on, and with a record of their work at exit.
void watch_kernels(bool lets_them_run);

}  // namespace hipladder::judge
