#include "bench/peers/peers.hpp"
#include "common/hip/check.hpp"
#include "kernels/vendor.hpp"

namespace hipladder::bench {

Peers<std::uint32_t> array_peers(U32Buffers b, std::size_t length) {
  const auto radix = [=]() mutable {
    std::uint32_t* keys = b.keys;
    HIP_CHECK(vendor::radix_sort(keys, b.spare, length, b.scratch, b.scratch_bytes, b.stream));
    return keys;
  };
  const auto merge = [=]() mutable {
    HIP_CHECK(vendor::merge_sort(b.keys, length, b.scratch, b.scratch_bytes, b.stream));
    return b.keys;
  };
  return {{"radix sort", radix}, {"merge sort", merge}};
}

}  // namespace hipladder::bench
