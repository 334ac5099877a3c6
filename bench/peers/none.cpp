// A CPU has no vendor's library.
#include "bench/peers/peers.hpp"

namespace hipladder::bench {

template <typename Key>
Peers<Key> radix_peers(Buffers<Key>, std::size_t) {
  return {};
}

template Peers<std::uint32_t> radix_peers(U32Buffers, std::size_t);
template Peers<std::uint64_t> radix_peers(Buffers<std::uint64_t>, std::size_t);
template Peers<float> radix_peers(Buffers<float>, std::size_t);

Peers<std::uint32_t> array_peers(U32Buffers, std::size_t) { return {}; }
Peers<std::uint32_t> segment_peers(U32Buffers, std::size_t, std::size_t, const std::uint32_t*) {
  return {};
}
Peers<std::uint32_t> row_peers(U32Buffers, std::size_t, std::size_t) { return {}; }
Peers<float> row_argsort_peers(Buffers<float>, std::size_t, std::size_t) { return {}; }
Peers<float> top_k_peers(Buffers<float>, std::size_t, std::size_t) { return {}; }

}  // namespace hipladder::bench
