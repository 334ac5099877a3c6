// Calls that tests make directly. Declaring them here spares each of those files a dozen kernels,
// which sort_32.cpp and stable_32.cpp compile anyway.
#pragma once

#include <hipladder/sort.hpp>

#include <cstddef>
#include <functional>

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a keyword.
#define HIPLADDER_SORT_INSTANCES(prefix)                                    \
  prefix hipError_t sort(int*, std::size_t, Ascending, hipStream_t);        \
  prefix hipError_t sort(int*, std::size_t, std::less<int>, hipStream_t);   \
  prefix hipError_t sort(int*, std::size_t, std::greater<>, hipStream_t);   \
  prefix hipError_t sort(float*, std::size_t, Ascending, hipStream_t);      \
  prefix hipError_t sort(float*, std::size_t, Descending, hipStream_t);     \
  prefix hipError_t sort(float*, std::size_t, std::greater<>, hipStream_t); \
  prefix hipError_t sort(int*, int, Ascending, hipStream_t);                \
  prefix hipError_t sort(int*, Rows, Ascending, hipStream_t);               \
  prefix hipError_t sort(float*, Rows, Descending, hipStream_t);            \
  prefix hipError_t sort_pairs(int*, int*, std::size_t, Ascending, hipStream_t)

#define HIPLADDER_STABLE_INSTANCES(prefix)                                                         \
  prefix hipError_t argsort(float*, int*, std::size_t, Ascending, hipStream_t);                    \
  prefix hipError_t argsort(float*, int*, Segments, Ascending, hipStream_t);                       \
  prefix hipError_t top_k(const float*, std::size_t, std::size_t, float*, int*, void*, Descending, \
                          hipStream_t);                                                            \
  prefix hipError_t top_k(const float*, Rows, std::size_t, float*, int*, void*, Descending,        \
                          hipStream_t)
// NOLINTEND(bugprone-macro-parentheses)

namespace hipladder {

HIPLADDER_SORT_INSTANCES(extern template);
HIPLADDER_STABLE_INSTANCES(extern template);

}  // namespace hipladder
