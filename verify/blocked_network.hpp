#pragma once

#include <functional>
#include <vector>

namespace hipladder::verify {

/// Told the fraction of the work that is done, on the thread that asked for the work.
using Progress = std::function<void(double fraction)>;

/// Sorts a power of two of int32_t or int64_t ranks, increasing, with the alternating network.
/// The comparators are ReferenceNetwork's, taken in an order that suits caches, vectors and cores.
template <typename Integer>
void run_blocked_network(std::vector<Integer>& ranks, const Progress& progress);

}  // namespace hipladder::verify
