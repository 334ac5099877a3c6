#include "grid.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "block.hpp"
#include "machine.hpp"
#include "spin_watchdog.hpp"
#include "worker_pool.hpp"

namespace hipladder::cpu {
namespace {

/// Enough work that claiming it costs little beside running it.
constexpr std::uint64_t max_batch_threads = 16384;

struct Failure {
  hipError_t error;
  const char* cause;
};

Failure failure_of(Block::Outcome outcome) {
  switch (outcome) {
    case Block::Outcome::deadlocked:
      return {hipErrorLaunchFailure,
              "some lanes of a wave wait at a barrier and others at a wave operation; every lane "
              "that has not returned must reach both"};
    case Block::Outcome::stuck_polling:
      return {hipErrorLaunchTimeOut,
              "every running block only polls memory; a block may wait for an earlier block, but a "
              "later one may not have started (HIPLADDER_CPU_SPIN_TIMEOUT_MS=0 waits for ever)"};
    case Block::Outcome::out_of_stacks:
      return {hipErrorLaunchOutOfResources,
              "no address space for its threads' stacks; raise ulimit -v or lower "
              "HIPLADDER_CPU_THREADS"};
    default:
      return {hipErrorLaunchFailure, "a thread overflowed its stack; use smaller local arrays"};
  }
}

/// One launch in progress. Workers claim its blocks in order.
class Grid {
 public:
  Grid(const Launch& launch, int wave_size)
      : launch_(launch),
        wave_size_(wave_size),
        blocks_(std::uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z),
        // Each worker should get several batches, or they would finish far apart.
        max_batch_(std::clamp<std::uint64_t>(
            blocks_ / (8 * worker_count()), 1,
            max_batch_threads / (launch.block.x * launch.block.y * launch.block.z))) {}

  unsigned useful_workers() const { return std::min<std::uint64_t>(blocks_, worker_count()); }
  hipError_t error() const { return error_; }

  void work(Block& block) {
    gridDim = launch_.grid;
    blockDim = launch_.block;
    warpSize = wave_size_;
    watchdog_.add_worker();
    std::uint64_t batch = 1;
    for (std::uint64_t first = 0; (first = next_block_.fetch_add(batch)) < blocks_;) {
      // Blocks that keep to themselves are often tiny, and cannot tell in what order they run.
      const bool isolated = run_batch(block, first, std::min(first + batch, blocks_));
      batch = isolated ? std::min(2 * batch, max_batch_) : 1;
    }
    watchdog_.remove_worker();
  }

 private:
  /// Returns whether all these blocks ran in isolation.
  bool run_batch(Block& block, std::uint64_t first, std::uint64_t end) {
    const dim3 size = launch_.grid;
    const std::uint64_t row = first / size.x;
    blockIdx = {static_cast<unsigned>(first % size.x), static_cast<unsigned>(row % size.y),
                static_cast<unsigned>(row / size.y)};
    bool isolated = true;
    for (std::uint64_t rank = first; rank < end; ++rank, blockIdx = next_index(blockIdx, size)) {
      const Block::Outcome outcome = block.run(launch_, watchdog_);
      if (outcome != Block::Outcome::finished) {
        fail(outcome);
        return false;
      }
      isolated = isolated && block.ran_in_isolation();
    }
    return isolated;
  }

  void fail(Block::Outcome outcome) {
    const Failure failure = failure_of(outcome);
    hipError_t none = hipSuccess;
    if (error_.compare_exchange_strong(none, failure.error)) {
      std::fprintf(stderr, "hipladder: kernel %s, block (%u, %u, %u): %s\n", launch_.kernel_name,
                   blockIdx.x, blockIdx.y, blockIdx.z, failure.cause);
    }
    // An overflow may have overwritten anything, so it is as fatal as a guard page makes it.
    if (outcome == Block::Outcome::stack_overflow) std::abort();
    next_block_ = blocks_;
    watchdog_.abandon_launch();
  }

  const Launch& launch_;
  const int wave_size_;
  const std::uint64_t blocks_;
  const std::uint64_t max_batch_;
  std::atomic<hipError_t> error_{hipSuccess};
  SpinWatchdog watchdog_;
  alignas(64) std::atomic<std::uint64_t> next_block_{0};  // On a cache line of its own.
};

/// What the two devices share. Never destroyed, since its threads outlive `main`.
struct Processor {
  std::mutex busy;
  WorkerPool* const pool = new WorkerPool(worker_count());
  std::vector<std::unique_ptr<Block>> blocks{worker_count()};
};

}  // namespace

bool inside_kernel() { return current_block != nullptr; }

unsigned resident_blocks() { return worker_count(); }

hipError_t run_grid(const Launch& launch, int wave_size) {
  static auto* const processor = new Processor;
  const std::lock_guard lock(processor->busy);
  Grid grid(launch, wave_size);
  processor->pool->run(grid.useful_workers(), [&grid](unsigned worker) {
    std::unique_ptr<Block>& block = processor->blocks[worker];
    if (!block) block = std::make_unique<Block>();
    grid.work(*block);
  });
  return grid.error();
}

}  // namespace hipladder::cpu
