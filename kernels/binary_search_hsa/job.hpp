#pragma once

#include <cstddef>
#include <cstdint>

#include "common/hsa/hsa_sample.hpp"

namespace hipladder::binary_search {

/// The table is on the device already. The queries start on the host, and the answers end there.
struct Job {
  hsa::Kernel search;
  const unsigned* table;
  unsigned table_length;
  std::size_t count;  ///< Of the queries, and so of the answers.
  std::size_t chunks;
  const unsigned* host_queries;
  unsigned* host_answers;
  unsigned* device_queries;
  unsigned* device_answers;
};

/// A thread for each of `count` queries, rounded up to whole blocks.
inline hsa::Grid grid_for(std::size_t count) {
  constexpr std::uint16_t block = 256;
  return {static_cast<std::uint32_t>((count + block - 1) / block * block), block};
}

}  // namespace hipladder::binary_search
