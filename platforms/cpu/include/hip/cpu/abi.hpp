// What compiled kernels and the scheduler agree on. hipcc-cpu's passes write the tables.
#pragma once

namespace hipladder::cpu {

using Size = unsigned long;
/// A set of a wave's lanes, with a bit for each.
using Lanes = unsigned long long;

inline constexpr unsigned max_block_threads = 1024;

/// Stands before each device function whose address is taken, to tell it from one of the host's.
inline constexpr Size device_function_mark = 0x6e75'6663'6976'6564;

/// Why a thread stops, and hands control back to the scheduler.
enum class Wait : Size {
  step,          ///< For its wave to catch up.
  poll,          ///< The same, before an atomic or volatile read that a loop repeats.
  wave_barrier,  ///< From here on they are wave operations.
  offers,
  votes,
  block,  ///< From here on they are barriers.
  block_votes,
  grid,
};

/// The threads among which a fence or an atomic has its effect.
enum class Scope : unsigned char { wave, block, device };

/// That of a fence or an atomic, as the checker's hooks take it: in one register.
struct alignas(4) Ordering {
  Scope scope;
  bool acquires;
  bool releases;
  bool is_update;  ///< It reads and writes at once.
};

/// What no thread of a block can change.
struct Dispatch {
  /// The hidden arguments of AMD's code objects, from version 5 on.
  struct Hidden {
    unsigned blocks[3];
    unsigned short threads[3];
    unsigned short remainder[3];
    Size rest[29];
  } hidden;
  /// HSA's dispatch packet.
  struct Packet {
    unsigned short header, setup, threads[3], reserved;
    unsigned work_items[3];
    Size rest[5];
  } packet;
  unsigned block[3];
  unsigned wave_size;
  unsigned device;  ///< Which copy of each variable to use.
  const char* arguments;
  char* shared;
  char* dynamic_shared;
};

/// What threads hand each other across a wait. The long arrays have an element for each thread.
struct Exchange {
  Lanes present;     ///< The lanes that met.
  Lanes votes;       ///< Those of them whose offer was not zero.
  unsigned met[64];  ///< Their offers, and zero for the others.
  unsigned block_votes;
  unsigned has_progressed;  ///< A poll has seen something new.
  unsigned offered[max_block_threads];
  unsigned places[max_block_threads];
  Lanes masks[max_block_threads];
  unsigned operands[max_block_threads][2][8];  ///< Of a matrix instruction.
};

struct BlockState {
  Dispatch dispatch;
  /// The threads to run next: neighbours in x, which all wait at one place.
  struct Stretch {
    unsigned place, rank, count, x, y, z;
  } stretch;
  Exchange exchange;
};

/// The frames of so many threads lie together, with each value of theirs in an array.
inline constexpr unsigned frame_group = 64;

/// The bitwise AND and OR of the places at which a stretch's threads have stopped.
struct Stops {
  unsigned in_every, in_any;
};

template <typename T>
struct Table {
  const T* items;
  Size size;

  [[nodiscard]] const T* begin() const { return items; }
  [[nodiscard]] const T* end() const { return items + size; }
};

/// Lanes in step pass a kernel's places in their order. Place 0 is both its start and its end.
struct Place {
  Size order;  ///< The copies that an optimiser makes of a wait share it.
  Wait wait;
  Size waits_for_mask;  ///< CUDA's rule: the lanes of a mask meet, even from different places.
};

struct Parameter {
  Size offset, bytes;
};

struct SharedArray {
  const char* name;
  Size offset, bytes;
};

struct Kernel {
  const char* symbol;
  const char* name;
  /// Runs the stretch until each of its threads waits or returns.
  Stops (*run)(BlockState* block, char* frames);
  Table<Place> places;
  Table<Parameter> parameters;
  Table<SharedArray> shared_arrays;
  Size argument_bytes;
  Size shared_bytes;
  Size frame_bytes;
  Size most_threads;
  Size hidden_reads;  ///< A bit for each of the first bytes of the hidden arguments that it reads.
};

/// The checker has this much room before each shared array, and around each variable.
inline constexpr Size shared_gap = 1 << 18;
inline constexpr Size variable_gap = 1 << 10;

struct Variable {
  enum class Kind : Size { device, constant, literal };

  const char* symbol;
  const char* name;
  Size bytes;
  Kind kind;
  char* copies[2];
};

/// A source file's device code, for one GPU.
struct Code {
  const char* gpu;
  Size wave_size;
  Table<Kernel> kernels;
  Table<Variable> variables;
};

struct Bundle {
  Table<Code> codes;
  Size has_one_device;
};

// The symbols that hipcc-cpu adds to a code object. Change the number along with anything above.
constexpr const char* code_symbol(bool is_checked) {
  return is_checked ? "hipladder.checked.1" : "hipladder.plain.1";
}
inline constexpr const char* gpu_symbol = "hipladder.gpu";
inline constexpr const char* next_symbol = "hipladder.next";  ///< A code object for another GPU.
inline constexpr const char* name_question = "hipladder_name_";
inline constexpr const char* name_answer = "hipladder.name.";
/// In the shared library that each of the first two holds.
inline constexpr const char* bundle_symbol = "hipladder_code_object";

/// clang's name for the contents of a __managed__ variable ends in this.
inline constexpr const char* managed_suffix = ".managed";

/// The LDS that one block may have.
constexpr Size shared_limit_of(const char* gpu) {
  return (__builtin_strncmp(gpu, "gfx95", 5) == 0 ? 160UL : 64UL) << 10;
}

}  // namespace hipladder::cpu
