// The alternating network needs a power of two of keys, so its rungs get some that sort last.
#pragma once

#include <hipladder/network.hpp>

#include <algorithm>

#include "kernels/bitonic_sort/job.hpp"
#include "verify/rank.hpp"

namespace hipladder::bitonic {

template <typename Key>
std::size_t length_for(const Rung<Job<Key>>& rung, std::size_t keys) {
  return rung.is_padded && keys > 0 ? network::padded_length(keys) : keys;
}

/// Fills `keys` from index `length` on.
template <typename Key>
void pad(DeviceBuffer<Key>& keys, std::size_t length, bool increasing, const Stream& stream) {
  constexpr std::size_t piece = 1 << 22;  // Whole, the padding could be as long as the input.
  const Key last = verify::key_of<Key>(verify::last_rank<Key>, increasing);
  for (std::size_t at = length; at < keys.size(); at += piece) {
    keys.upload(std::vector(std::min(piece, keys.size() - at), last), stream, at);
  }
}

}  // namespace hipladder::bitonic
