// The library's calls for one type of key, behind function pointers.
#pragma once

#include <hipladder/sort.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "python/native/job.hpp"

namespace hipladder::python {

struct KeyType {
  const char* name;
  std::size_t bytes;
  std::size_t (*scratch_bytes)(const Job&);
  /// The sorts find a copy of the input in `Arrays::keys`.
  hipError_t (*launch)(const Job&, Arrays, Scratch, hipStream_t);
};

std::vector<KeyType> key_types_8();
std::vector<KeyType> key_types_16();
std::vector<KeyType> key_types_32();
std::vector<KeyType> key_types_64();

template <typename Key>
std::size_t scratch_bytes(const Job& job) {
  const Rows rows{job.rows, job.length};
  if (job.call == Call::sort) return sort_scratch_bytes<Key>(rows);
  if (job.call == Call::argsort) return argsort_scratch_bytes<Key>(rows);
  return top_k_scratch_bytes<Key>(rows, job.k);
}

template <typename Key>
hipError_t launch(const Job& job, Arrays arrays, Scratch scratch, hipStream_t stream) {
  const Rows rows{job.rows, job.length};
  const auto* input = static_cast<const Key*>(arrays.input);
  auto* keys = static_cast<Key*>(arrays.keys);
  const auto call = [&](auto* indices, auto order) {
    if (job.call == Call::sort) return sort(keys, rows, scratch, order, stream);
    if (job.call == Call::argsort) return argsort(keys, indices, rows, scratch, order, stream);
    return top_k(input, rows, job.k, keys, indices, scratch, order, stream);
  };
  const auto call_in_order = [&](auto* indices) {
    return job.descending ? call(indices, Descending{}) : call(indices, Ascending{});
  };
  return job.index_bytes == 4 ? call_in_order(static_cast<std::int32_t*>(arrays.indices))
                              : call_in_order(static_cast<std::int64_t*>(arrays.indices));
}

template <typename Key>
KeyType key_type(const char* name) {
  return {name, sizeof(Key), scratch_bytes<Key>, launch<Key>};
}

}  // namespace hipladder::python
