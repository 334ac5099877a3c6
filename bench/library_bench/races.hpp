// The contenders for each job. The library is always the first.
#pragma once

#include <hipladder/shape.hpp>

#include <cstdint>
#include <vector>

#include "bench/workspace.hpp"

namespace hipladder::bench {

using Integers = Workspace<std::uint32_t>;
using Floats = Workspace<float>;

std::vector<Contender> array_race(const Integers& integers, std::size_t length);

/// One array, with scratch, against the radix sort alone. For u32, u64 and f32.
template <typename Key>
std::vector<Contender> long_race(const Workspace<Key>& space, std::size_t length);

/// The library also sorts the same rows as floats, descending, and padded to a power of two.
std::vector<Contender> rows_race(const Integers& integers, const Floats& floats, Rows rows);

/// As many segments of random lengths, from 1 to `longest`, as the keys fill. The library also
/// sorts the keys as rows of the mean length, rounded down.
std::vector<Contender> segments_race(const Integers& integers, std::size_t keys,
                                     std::size_t longest, const Stream& stream);

std::vector<Contender> argsort_race(const Floats& floats, Rows rows);

/// The library also takes the top of `rising` keys, where every key beats all those before it.
std::vector<Contender> top_k_race(const Floats& floats, const Floats& rising, Rows rows,
                                  std::size_t k);

}  // namespace hipladder::bench
