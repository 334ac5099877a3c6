// A kernel as a tree. One file draws it at random, one writes it as HIP, and one interprets it.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace hipladder::random_kernels {

/// The last wave is partial, with 64 lanes and with 32.
inline constexpr unsigned block_threads = 88;
inline constexpr unsigned blocks = 2;

/// Thread t names only the words t ^ distance, which belong to its own wave. So no two lanes write
/// one word in one statement.
inline constexpr unsigned distances = 8;
static_assert(block_threads % distances == 0);

/// The last shared array is volatile.
inline constexpr unsigned plain_arrays = 2;
inline constexpr unsigned arrays = plain_arrays + 1;

/// A thread goes round a loop at most `x % rounds` times.
inline constexpr unsigned rounds = 5;

/// Each function has one variable, x, a hash of all that its thread has seen. The comments list a
/// node's children, and say what its number means.
enum class Kind {
  // Values.
  constant,     ///< The number.
  variable,     ///< x, shifted right by the number.
  thread,       ///< threadIdx.x, shifted right by the number.
  ballot,       ///< Condition.
  shuffle,      ///< Source lane. It fetches that lane's x.
  shuffle_xor,  ///< Value. The number is the distance.
  load,         ///< From the word at a distance of the number.
  atomic_add,   ///< Value. Likewise.
  call,         ///< Argument. The number says which function.
  choice,       ///< Condition, value, value.
  // Conditions.
  below,   ///< Value. Whether its last two bits are below the number.
  any,     ///< Condition.
  both,    ///< Condition, condition.
  either,  ///< Condition, condition.
  // Statements.
  update,        ///< Value.
  store,         ///< Value. To the word at a distance of the number.
  copy,          ///< A whole struct, from the word at a distance of the number to the thread's own.
  block,         ///< Statements.
  guarded,       ///< Block. A destructor updates x with the number, however the block is left.
  branch,        ///< Condition, block, and perhaps another.
  switch_of,     ///< Value, blocks. The number says which is the default.
  for_loop,      ///< Condition, block, update.
  while_loop,    ///< Condition, block.
  endless_loop,  ///< Condition, block. It is left by a break.
  do_loop,       ///< Condition, block.
  break_out,
  continue_loop,
  return_early
};

struct Node {
  Kind kind;
  unsigned number = 0;
  std::vector<Node> children{};
  unsigned array = 0;
};

struct Function {
  enum class Form { plain, functor, constructor } form;
  Node body;
};

struct Kernel {
  std::vector<Function> functions;  ///< Each calls only earlier ones.
  Node body;
};

Kernel draw_kernel(std::mt19937& random);

/// It is `name::kernel`, and needs programs/random_kernels.hpp.
std::string source_of(const Kernel& kernel, const std::string& name);

/// Each thread's last x, if the lanes of a wave run in step. Nothing if lanes communicate while
/// they are on different paths, since the order of those is open.
std::optional<std::vector<unsigned>> answers_of(const Kernel& kernel, unsigned wave_size);

}  // namespace hipladder::random_kernels
