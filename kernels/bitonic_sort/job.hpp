#pragma once

#include <cstddef>
#include <functional>

namespace hipladder::bitonic {

/// What a rung is given. With it comes a `gpu`, whose `launch` takes a kernel, its grid, its block,
/// its bytes of dynamic shared memory and its arguments.
template <typename Key>
struct Job {
  Key* keys;           ///< On the device. A rung whose result ends up elsewhere points this at it.
  std::size_t length;  ///< Padded to a power of two for the rungs of the alternating network.
  bool increasing;

  void* scratch;  ///< As much device memory as the rung asked for.
  std::size_t scratch_bytes;
  std::size_t surface_width;
  unsigned workgroup;

  /// A rung that launches once per pass calls this after each, so that it can be traced.
  std::function<void(unsigned stage, unsigned pass)> after_pass;
};

}  // namespace hipladder::bitonic
