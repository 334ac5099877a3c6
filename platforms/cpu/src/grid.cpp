#include "grid.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <thread>
#include <utility>
#include <vector>

#include "block.hpp"
#include "machine.hpp"
#include "spin_watchdog.hpp"
#include "worker_pool.hpp"

namespace hipladder::cpu {
namespace {

using Blocks = std::vector<std::unique_ptr<Block>>;

/// Enough work that claiming it costs little beside running it.
constexpr Size max_batch_threads = 16384;

/// A launch that is stuck for this long would hang a GPU, so its lanes need not stay in step.
constexpr std::chrono::milliseconds patience{20};

/// A block that polls so often may wait for a later one, even if it sees new things meanwhile.
constexpr unsigned sweeps_per_newcomer = 1024;

constexpr Failure stuck_polling{
    hipErrorLaunchTimeOut,
    "every running block only polls memory; a block may wait for an earlier block, but a later one "
    "may not have started (HIPLADDER_CPU_SPIN_TIMEOUT_MS=0 waits for ever)"};

/// One launch in progress. Workers claim its blocks in order.
class Grid {
 public:
  explicit Grid(const Launch& launch) : launch_(launch), unclaimed_end_(launch.blocks()) {
    // Blocks that never wait are often tiny. Each worker should still get several batches.
    if (launch.kernel->places.size == 1) {
      batch_ = std::clamp<Size>(launch.blocks() / (Size{8} * worker_count()), 1,
                                max_batch_threads / launch.block_threads());
    }
  }

  /// Each round ends when the blocks have finished, or wait for each other.
  hipError_t run() {
    do {
      WorkerPool::shared().run(std::min<Size>(unclaimed_end_, worker_count()), [this] { work(); });
      released_ = std::exchange(at_grid_, Blocks());
      unclaimed_ = 0;
      unclaimed_end_ = released_.size();
    } while (!released_.empty() && error_ == hipSuccess);
    return error_;
  }

 private:
  /// What one worker has in hand.
  struct Share {
    std::unique_ptr<Block> idle;
    Blocks polling;
  };

  void work() {
    SpinWatchdog::Watch watch(watchdog_);
    Share share;
    for (unsigned sweeps = 1; error_ == hipSuccess; ++sweeps) {
      if (share.polling.empty()) {
        watch.note_progress();
        if (claim(share)) continue;
        break;
      }
      const auto start = SpinWatchdog::Clock::now();
      bool is_stuck = true;
      for (auto& block : std::exchange(share.polling, Blocks()))
        is_stuck &= give_turn(std::move(block), share) == Block::Outcome::stuck;

      // As many blocks as a GPU would hold at once can wait for each other.
      const bool has_room = unfinished_ < resident_blocks(launch_) * worker_count();
      const bool wants_more = is_stuck || sweeps % sweeps_per_newcomer == 0;
      if ((wants_more && has_room && claim(share)) || !is_stuck) {
        watch.note_progress();
      } else {
        bear(watch.note_stuck(start));
      }
    }
    const std::lock_guard lock(mutex_);
    if (share.idle) spare_blocks().push_back(std::move(share.idle));
  }

  void bear(SpinWatchdog::Clock::duration stuck_for) {
    const std::chrono::milliseconds timeout = spin_timeout();
    if (stuck_for > patience) frees_lanes_ = true;
    if (timeout.count() != 0 && stuck_for > patience + timeout) fail(stuck_polling);
    std::this_thread::yield();
  }

  /// Gives the next blocks their first turn. False if there are none.
  bool claim(Share& share) {
    const Size first = unclaimed_.fetch_add(batch_);
    if (first >= unclaimed_end_) return false;
    if (batch_ == 1) ++unfinished_;
    if (!released_.empty()) return give_turn(std::move(released_[first]), share), true;

    for (Size rank = first; rank < std::min(first + batch_, unclaimed_end_); ++rank) {
      if (!share.idle) share.idle = prepared_block();
      if (!share.idle) fail(no_memory_for_threads);
      if (error_ != hipSuccess) return false;
      share.idle->start(rank);
      give_turn(std::move(share.idle), share);
    }
    return true;
  }

  Block::Outcome give_turn(std::unique_ptr<Block> block, Share& share) {
    const Block::Outcome outcome = block->run(frees_lanes_);
    if (outcome >= Block::Outcome::polling) {
      share.polling.push_back(std::move(block));
      return outcome;
    }
    if (batch_ == 1) --unfinished_;
    if (outcome == Block::Outcome::failed) fail(block->failure());
    if (outcome == Block::Outcome::at_grid) {
      if (!launch_.is_cooperative) fail(not_cooperative);
      const std::lock_guard lock(mutex_);
      at_grid_.push_back(std::move(block));
    } else {
      share.idle = std::move(block);
    }
    return outcome;
  }

  static Blocks& spare_blocks() { return lasting<Blocks>(); }

  std::unique_ptr<Block> prepared_block() {
    std::unique_lock lock(mutex_);
    std::unique_ptr<Block> block;
    if (!spare_blocks().empty()) {
      block = std::move(spare_blocks().back());
      spare_blocks().pop_back();
    }
    lock.unlock();
    if (!block) block.reset(new (std::nothrow) Block);
    return block && block->prepare(launch_) ? std::move(block) : nullptr;
  }

  void fail(Failure failure) {
    hipError_t none = hipSuccess;
    if (error_.compare_exchange_strong(none, failure.error)) report(launch_, failure);
  }

  const Launch& launch_;
  Size batch_ = 1;
  Size unclaimed_end_;
  std::atomic<hipError_t> error_{hipSuccess};
  std::atomic<bool> frees_lanes_{false};
  SpinWatchdog watchdog_;

  std::mutex mutex_;
  Blocks at_grid_;
  Blocks released_;

  alignas(64) std::atomic<Size> unclaimed_{0};  // On a cache line of their own.
  std::atomic<unsigned> unfinished_{0};
};

}  // namespace

unsigned multiprocessor_count() { return worker_count(); }

unsigned helper_count() { return WorkerPool::shared().helpers(); }

hipError_t run_grid(const Launch& launch) {
  const std::lock_guard lock(WorkerPool::shared().in_use);
  return Grid(launch).run();
}

}  // namespace hipladder::cpu
