#include <hipladder/sort.hpp>

hipError_t sort_keys(unsigned* keys, std::size_t count, hipStream_t stream) {
  return hipladder::sort(keys, count, hipladder::Ascending{}, stream);
}
