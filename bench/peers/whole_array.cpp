#include "bench/peers/peers.hpp"
#include "common/hip/check.hpp"
#include "kernels/vendor.hpp"

namespace hipladder::bench {

template <typename Key>
Peers<Key> radix_peers(Buffers<Key> b, std::size_t length) {
  const auto radix = [=]() mutable {
    Key* keys = b.keys;
    HIP_CHECK(vendor::radix_sort(keys, b.spare, length, b.scratch, b.scratch_bytes, b.stream));
    return keys;
  };
  return {{"radix sort", radix}};
}

template Peers<std::uint32_t> radix_peers(U32Buffers, std::size_t);
template Peers<std::uint64_t> radix_peers(Buffers<std::uint64_t>, std::size_t);
template Peers<float> radix_peers(Buffers<float>, std::size_t);

Peers<std::uint32_t> array_peers(U32Buffers b, std::size_t length) {
  const auto merge = [=]() mutable {
    HIP_CHECK(vendor::merge_sort(b.keys, length, b.scratch, b.scratch_bytes, b.stream));
    return b.keys;
  };
  return {radix_peers(b, length).front(), {"merge sort", merge}};
}

}  // namespace hipladder::bench
