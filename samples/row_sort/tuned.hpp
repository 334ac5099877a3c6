#pragma once

#include "kernels/row_sort/job.hpp"

namespace hipladder {
class HipSample;
}

namespace hipladder::row_sort {

/// The library's rung. It compiles apart, so that a change to another rung does not wait for it.
template <typename Key>
void run_tuned(HipSample& gpu, const Job<Key>& job);

}  // namespace hipladder::row_sort
