// What the vendor's library offers for each job. The build picks the source that defines these.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace hipladder::bench {

/// Device memory, with the input in `keys`. A peer may overwrite any of it.
template <typename Key>
struct Buffers {
  Key* keys;
  Key* spare;
  std::uint32_t* indices;
  void* scratch;
  std::size_t scratch_bytes;
  hipStream_t stream;
};

template <typename Key>
struct Peer {
  std::string name;
  std::function<const Key*()> run;  ///< Returns where its keys will be.
};

template <typename Key>
using Peers = std::vector<Peer<Key>>;
using U32Buffers = Buffers<std::uint32_t>;

/// For u32, u64 and f32.
template <typename Key>
Peers<Key> radix_peers(Buffers<Key> buffers, std::size_t length);

Peers<std::uint32_t> array_peers(U32Buffers buffers, std::size_t length);
Peers<std::uint32_t> segment_peers(U32Buffers buffers, std::size_t keys, std::size_t count,
                                   const std::uint32_t* offsets);

/// Kernels composed by hand from the vendor's warp and block sorts.
Peers<std::uint32_t> row_peers(U32Buffers buffers, std::size_t count, std::size_t length);
Peers<float> row_argsort_peers(Buffers<float> buffers, std::size_t count, std::size_t length);

/// The k largest of one row, in any order.
Peers<float> top_k_peers(Buffers<float> buffers, std::size_t length, std::size_t k);

}  // namespace hipladder::bench
