// One call of the library, on keys whose type is known only at run time. This file needs no HIP.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hipladder::python {

enum class Call { sort, argsort, top_k };

/// The arrays of a job, all contiguous. Those that the call does not return are null.
struct Arrays {
  const void* input;
  void* keys;
  void* indices;
};

struct KeyType;

/// Its functions throw std::runtime_error if HIP fails, or std::bad_alloc.
struct Job {
  Call call;
  const KeyType* type;
  std::size_t rows;
  std::size_t length;
  std::size_t k;  ///< The length of an output row, so for the sorts it equals `length`.
  bool descending;
  std::size_t index_bytes;

  /// For `argsort`, this includes room for the copy of the keys that it sorts.
  [[nodiscard]] std::size_t scratch_bytes() const;

  /// Enqueues the job on arrays of `device`. If `arrays.keys` is the input, it is sorted in place.
  void enqueue(Arrays arrays, void* scratch, int device, void* stream) const;

  /// Copies host arrays to the current device and back.
  void run_from_host(Arrays arrays) const;
};

/// Waits for the null stream of `device`.
void synchronize(int device);

/// By NumPy's name, or null.
const KeyType* find_key_type(const std::string& name);

std::vector<std::string> key_type_names();

}  // namespace hipladder::python
