// The bytes of a buffer that unfinished operations have touched.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "shadow.hpp"
#include "streams.hpp"

namespace hipladder::checker {

struct Touch {
  Range bytes;  ///< As offsets in the buffer.
  Mode mode = Mode::read;
  Address instruction = 0;               ///< Zero for a HIP call.
  std::shared_ptr<Operation> operation;  ///< Null for the host's own code.
};

/// Two touches of the same bytes that nothing orders.
struct Overlap {
  Touch earlier;
  Touch later;

  bool is_conflict() const { return conflict(earlier.mode, later.mode); }
  /// One has set a flag, and the other has read it.
  bool is_signal() const {
    return is_atomic(earlier.mode) && !is_read(earlier.mode) && later.mode == Mode::atomic_read;
  }
};

/// A kernel's accesses are in the shadow anyway. They are read out of it only when something comes
/// that does not wait for the kernel, so a program with one stream pays nothing.
class Footprints {
 public:
  bool empty() const { return tracks_.empty() && in_shadow_.empty(); }

  /// Comes before the current operation, or the host, uses the buffer.
  void prepare(const Shadow& shadow);

  /// For a copy, a fill or the host. Both return the first overlaps with each stream.
  std::vector<Overlap> add(const Touch& touch);
  /// For the kernel that started at `start`, and has kept within the windows added.
  std::vector<Overlap> add_kernel(const Shadow& shadow, Time start);

  /// Bytes that the running kernel may have touched.
  void add_window(Range bytes);
  /// For an access outside its window: whether that may grow to `bytes`, or should move instead.
  /// All of a window is read out, so its size must stay in proportion to the kernel's work.
  bool lets_window_grow(std::size_t bytes);

  void forget_kernels();

 private:
  /// One stream's touches in one mode, by where they end. A later one replaces an earlier, since
  /// what waits for that has waited for both.
  struct Track {
    std::map<std::size_t, Touch> touches;
    std::shared_ptr<Operation> latest;

    void insert(const Touch& touch);
  };

  void compare(const Touch& touch, std::vector<Overlap>& overlaps) const;
  void keep(const Touch& touch);
  std::vector<Overlap> read_out(const Shadow& shadow);

  std::map<std::tuple<unsigned, Mode, bool>, Track> tracks_;  ///< Kernels have their own.
  /// With their starts. Each has waited for the one before.
  std::vector<std::pair<Time, std::shared_ptr<Operation>>> in_shadow_;
  std::map<std::size_t, std::size_t> windows_;  ///< Of those kernels: each begin, by its end.
  std::size_t widest_window_ = 0;               ///< That the running kernel has earned.
  bool was_read_out_ = false;
};

}  // namespace hipladder::checker
