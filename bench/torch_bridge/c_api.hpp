// The library behind C functions, so that Python can race it against PyTorch in one process.
#pragma once

#include <hipladder/sort.hpp>

#include <cstddef>
#include <cstdint>

/// Defines the functions for the type `Key`, with names that end in `dtype`. Each type has a source
/// of its own, so that they compile side by side.
#define HIPLADDER_C_API(dtype)                                                                   \
  extern "C" std::size_t argsort_scratch_bytes_##dtype(std::size_t rows, std::size_t length) {   \
    return hipladder::argsort_scratch_bytes<Key>(hipladder::Rows{rows, length});                 \
  }                                                                                              \
  extern "C" int argsort_##dtype(Key* keys, std::int64_t* indices, std::size_t rows,             \
                                 std::size_t length, void* scratch, std::size_t bytes) {         \
    return hipladder::argsort(keys, indices, hipladder::Rows{rows, length},                      \
                              hipladder::Scratch{scratch, bytes});                               \
  }                                                                                              \
  extern "C" std::size_t top_k_scratch_bytes_##dtype(std::size_t rows, std::size_t length,       \
                                                     std::size_t k) {                            \
    return hipladder::top_k_scratch_bytes<Key>(hipladder::Rows{rows, length}, k);                \
  }                                                                                              \
  extern "C" int top_k_##dtype(const Key* keys, std::size_t rows, std::size_t length,            \
                               std::size_t k, Key* top_keys, std::int64_t* indices,              \
                               void* scratch) {                                                  \
    return hipladder::top_k(keys, hipladder::Rows{rows, length}, k, top_keys, indices, scratch); \
  }
