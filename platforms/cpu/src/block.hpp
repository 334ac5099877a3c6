#pragma once

#include <array>
#include <csetjmp>
#include <cstdlib>
#include <memory>
#include <vector>

#include "grid.hpp"
#include "limits.hpp"
#include "position.hpp"
#include "wave.hpp"

namespace hipladder::cpu {

/// Why a block cannot go on.
struct Failure {
  hipError_t error = hipSuccess;
  const char* cause = nullptr;  ///< Null if it has been reported already.
};

/// The scheduler, with or without the checker: runs one block at a time, on the calling OS thread.
/// A wave runs until it is at a barrier, has returned or has polled for a while.
class Block : public BlockState {
 public:
  enum class Outcome {
    finished,
    failed,
    at_grid,  ///< It waits for the other blocks of a cooperative launch.
    polling,
    stuck,  ///< The same, and no poll has seen anything new.
  };

  /// Readies it for the blocks of `launch`. False if there is no memory for that.
  [[nodiscard]] bool prepare(const Launch& launch);
  void start(Size rank);

  /// With `frees_lanes`, those that wait for lanes of their wave to leave a spin go on without
  /// them.
  Outcome run(bool frees_lanes);
  [[nodiscard]] Failure failure() const { return failure_; }

  /// Called by a thread, it drops the block where it stands.
  [[noreturn]] void leave(Failure failure);

  /// A thread uses this memory in a function where it cannot wait for the other lanes. The block is
  /// dropped if they could tell.
  void touch(const char* address, Size bytes, bool writes);

  /// Whether it is among the variables of the block's threads. A thread must be the one to ask.
  [[nodiscard]] bool is_private(const void* address) const;

  /// Null outside a kernel.
  static Block* current() { return static_cast<Block*>(hipladder_block); }

  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] Table<Wave> waves() const { return {waves_.data(), wave_count_}; }
  [[nodiscard]] const Place* places() const { return launch_->kernel->places.items; }
  [[nodiscard]] Table<char> frames() const { return {frames_.get(), frames_bytes_}; }

  bool is_reversed = false;     ///< Under the checker, the last wave and lane can go first.
  Table<char> shared_memory{};  ///< It spans the static and the dynamic.

 private:
  Outcome schedule(bool frees_lanes);
  bool advance(Wave& wave, bool frees_lanes);
  void exchange_offers(const Wave& wave, Lanes lanes, bool counts_votes);
  void resume(Wave& wave, Lanes lanes);
  Stops run_stretch(unsigned place, unsigned rank, unsigned count);
  bool release_barrier();

  [[nodiscard]] unsigned first_rank(const Wave& wave) const {
    return static_cast<unsigned>(&wave - waves_.data()) * dispatch.wave_size;
  }

  const Launch* launch_ = nullptr;
  unsigned threads_ = 0;
  unsigned wave_count_ = 0;
  unsigned polls_ = 0;
  Failure failure_;
  std::jmp_buf way_out_;
  const char* stack_top_ = nullptr;

  std::unique_ptr<char, decltype(&std::free)> frames_{nullptr, &std::free};
  std::size_t frames_bytes_ = 0;
  uint3 shape_{};  ///< That of the block which `indices_` are for.
  std::array<uint3, max_block_threads> indices_;
  std::array<Wave, max_block_threads / narrowest_wave> waves_;

  /// Counts the times that lanes were let go. With a thread's rank it makes a stamp, and each byte
  /// of shared memory has those of its first reader and writer.
  Size turn_ = 0;
  std::vector<std::array<Size, 2>> stamps_;

  /// With room on each side, since on a GPU a stray index into shared memory harms nothing else.
  alignas(memory_alignment) char shared_[3 * max_shared_bytes];
};

/// Names the block on standard error, unless the failure has no cause.
void report(const Launch& launch, const Failure& failure);

inline constexpr Failure no_memory_for_threads{hipErrorLaunchOutOfResources,
                                               "no memory for its threads' variables"};
inline constexpr Failure not_cooperative{
    hipErrorNotSupported, "a grid's sync() needs a launch by hipLaunchCooperativeKernel"};

}  // namespace hipladder::cpu
