// The library behind C functions, so that Python can race it against PyTorch in one process.
#include <cstdint>
#include <hipladder/sort.hpp>

using hipladder::Rows;

extern "C" {

int hipladder_argsort(float* keys, std::int64_t* indices, std::size_t rows, std::size_t length) {
  return hipladder::argsort(keys, indices, Rows{rows, length});
}

std::size_t hipladder_top_k_scratch_bytes(std::size_t rows, std::size_t length, std::size_t k) {
  return hipladder::top_k_scratch_bytes<float>(Rows{rows, length}, k);
}

int hipladder_top_k(const float* keys, std::size_t rows, std::size_t length, std::size_t k,
                    float* top_keys, std::int64_t* top_indices, void* scratch) {
  return hipladder::top_k(keys, Rows{rows, length}, k, top_keys, top_indices, scratch);
}
}
