// One load or store, packed into a word so that the shadow memory stays small.
#pragma once

#include <cstdint>

#include "image.hpp"

namespace hipladder::checker {

/// Advances whenever threads synchronise. Blocks run one after another, so it also tells the block.
using Time = std::uint32_t;

enum class Mode : unsigned {
  read,
  write,
  atomic_read,  ///< Or a volatile one, as of a flag.
  atomic_write,
  flag_write,  ///< Volatile: it may be polled, but two of them still race.
};

constexpr bool is_read(Mode mode) { return mode == Mode::read || mode == Mode::atomic_read; }

constexpr bool is_atomic(Mode mode) { return mode >= Mode::atomic_read; }

/// Whether two unordered accesses to one byte are a race.
constexpr bool conflict(Mode a, Mode b) {
  if (a == Mode::write || b == Mode::write) return true;
  if (a == Mode::read || b == Mode::read) return !is_read(a) || !is_read(b);
  return a == Mode::flag_write && b == Mode::flag_write;
}

/// Where the kernel of the launch under way was loaded.
inline Address launch_code;

/// From the top: the time, the thread's rank in its block, the mode and the instruction.
class Access {
 public:
  static constexpr Time last_time = (Time{1} << 27) - 1;

  Access() = default;
  Access(Time time, unsigned rank) : bits_(std::uint64_t{time} << 37 | std::uint64_t{rank} << 27) {}

  /// A call takes four bytes or more, so its return address can lose two bits and still name it.
  Access with(Mode mode, Address return_address) const {
    Access access = *this;
    access.bits_ |= static_cast<unsigned>(mode) << 24 | (return_address >> 2 & 0xffffff);
    return access;
  }

  Time time() const { return bits_ >> 37; }
  unsigned rank() const { return bits_ >> 27 & 0x3ff; }
  Mode mode() const { return static_cast<Mode>(bits_ >> 24 & 7); }
  /// `code` is the start of the program or code object that has the kernel.
  Address instruction(Address code = launch_code) const {
    return code + ((bits_ * 4 - code) & 0x3ffffff);
  }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace hipladder::checker
