// Cooperative groups: a grid, a block, and some lanes of a wave.
#pragma once

#include "hip_runtime.h"

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {

class thread_group {
 public:
  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] unsigned num_threads() const { return size_; }
  [[nodiscard]] unsigned thread_rank() const { return rank_; }
  [[nodiscard]] static bool is_valid() { return true; }

  void sync() const {
    if (lanes_ != 0) return __syncwarp(mask());
    is_grid_ ? __hipladder_wait(hipladder::cpu::Wait::grid) : __syncthreads();
  }

 protected:
  using Lanes = hipladder::cpu::Lanes;

  thread_group(unsigned size, unsigned rank, Lanes lanes, bool is_grid = false)
      : size_(size), rank_(rank), lanes_(lanes), is_grid_(is_grid) {}

  /// It may name lanes that the block lacks.
  [[nodiscard]] hipladder::cpu::Mask mask() const { return {lanes_, false}; }

  unsigned size_;
  unsigned rank_;
  Lanes lanes_;  ///< None for a block or a grid.
  bool is_grid_;

  friend class coalesced_group;
};

/// A warp's share of the memory through which CUDA's tiles of several warps communicate.
struct warp_scratch {
  unsigned arrivals;
  unsigned char value[32];
};

template <unsigned threads = 1024>
struct block_tile_memory {
  warp_scratch warps[(threads + 31) / 32];
};

struct thread_block : thread_group {
  thread_block() : thread_group(blockDim.x * blockDim.y * blockDim.z, __hipladder_rank(), 0) {}

  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }

  warp_scratch* scratch = nullptr;
};

struct grid_group : thread_group {
  grid_group()
      : thread_group(num_blocks() * thread_block().size(),
                     block_rank() * thread_block().size() + __hipladder_rank(), 0, true) {}

  static unsigned num_blocks() { return gridDim.x * gridDim.y * gridDim.z; }
  static unsigned block_rank() {
    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
};

/// Some lanes of one wave, ranked from the lowest. Its ballots have a bit for each rank.
class coalesced_group : public thread_group {
 public:
  explicit coalesced_group(Lanes lanes)
      : thread_group(__popcll(lanes), __popcll(lanes & ((Lanes{1} << __lane_id()) - 1)), lanes) {}

  /// The caller's among the tiles of `size` threads that `parent` divides into.
  coalesced_group(const thread_group& parent, unsigned size)
      : coalesced_group(tile_of(parent, size)) {
    tile_ = parent.rank_ / size;
    tiles_ = (parent.size_ + size - 1) / size;
  }

  [[nodiscard]] unsigned meta_group_rank() const { return tile_; }
  [[nodiscard]] unsigned meta_group_size() const { return tiles_; }

  template <typename T>
  T shfl(T value, unsigned rank) const {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof value);
    const int source = __builtin_ctzll(from_rank(lanes_, rank % size_));
    for (unsigned& word : words) word = read_lane(hipladder_among{mask()}, word, source);
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof value);
    return value;
  }
  template <typename T>
  T shfl_up(T value, unsigned delta) const {
    return shfl(value, delta <= rank_ ? rank_ - delta : rank_);
  }
  template <typename T>
  T shfl_down(T value, unsigned delta) const {
    return shfl(value, delta < size_ - rank_ ? rank_ + delta : rank_);
  }
  template <typename T>
  T shfl_xor(T value, unsigned mask) const {
    return shfl(value, (rank_ ^ mask) < size_ ? rank_ ^ mask : rank_);
  }

  // NOLINTBEGIN(readability-redundant-parentheses): they keep the macros of these names out.
  Lanes ballot(int predicate) const { return by_rank((__ballot_sync)(mask(), predicate)); }
  int any(int predicate) const { return (__any_sync)(mask(), predicate); }
  int all(int predicate) const { return (__all_sync)(mask(), predicate); }
  // NOLINTEND(readability-redundant-parentheses)
  template <typename T>
  Lanes match_any(T value) const {
    return by_rank(__match_any_sync(mask(), value));
  }
  template <typename T>
  Lanes match_all(T value, int& all_match) const {
    return by_rank(__match_all_sync(mask(), value, &all_match));
  }

  friend coalesced_group labeled_partition(const coalesced_group& parent, int label) {
    return coalesced_group(__match_any_sync(parent.mask(), label));
  }
  friend coalesced_group binary_partition(const coalesced_group& parent, bool side) {
    return labeled_partition(parent, side ? 1 : 0);
  }

 private:
  /// `lanes` without its lowest `rank`.
  static Lanes from_rank(Lanes lanes, unsigned rank) {
    const Lanes lowest = lanes & -lanes;
    if ((lanes & (lanes + lowest)) == 0) return rank < 64 ? lanes & lanes << rank : 0;  // No gaps.
    for (; rank > 0; --rank) lanes &= lanes - 1;
    return lanes;
  }

  static Lanes tile_of(const thread_group& parent, unsigned size) {
    if (size == 0 || (size & (size - 1)) != 0 || size > static_cast<unsigned>(warpSize)) {
      __hipladder_refuse("a tile's size must be a power of two, and at most a wave's");
    }
    if (parent.lanes_ == 0) return ~Lanes{0} >> (64 - size) << __lane_id() / size * size;
    const Lanes onward = from_rank(parent.lanes_, parent.rank_ / size * size);
    return onward ^ from_rank(onward, size);
  }

  [[nodiscard]] Lanes by_rank(Lanes some) const {
    Lanes ranks = 0;
    Lanes rest = lanes_;
    for (unsigned rank = 0; rest != 0; ++rank, rest &= rest - 1)
      ranks |= Lanes{(some & rest & -rest) != 0} << rank;
    return ranks;
  }

  unsigned tile_ = 0;
  unsigned tiles_ = 1;
};

/// CUDA's tile of more than 32 threads. No instruction waits for part of a block, so it polls.
class multi_warp_tile {
 public:
  multi_warp_tile(const thread_block& block, unsigned size) : size_(size) {
    if (block.scratch == nullptr)
      __hipladder_refuse("a tile of several warps needs this_thread_block(block_tile_memory)");
    scratch_ = block.scratch + meta_group_rank() * size / 32;
  }

  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] unsigned thread_rank() const { return __hipladder_rank() % size_; }
  [[nodiscard]] unsigned meta_group_rank() const { return __hipladder_rank() / size_; }
  [[nodiscard]] unsigned meta_group_size() const { return thread_block().size() / size_; }

  void sync() const {
    // No other tile, of any size, has the same middle warp.
    unsigned* const arrivals = &scratch_[size_ / 64].arrivals;
    const unsigned round = __atomic_fetch_add(arrivals, 1, __ATOMIC_RELEASE) / size_;
    while (__atomic_load_n(arrivals, __ATOMIC_ACQUIRE) / size_ == round) continue;
  }

  template <typename T>
  T shfl(T value, unsigned rank) const {
    static_assert(sizeof value <= sizeof scratch_->value, "CUDA shuffles at most 32 bytes");
    if (thread_rank() == rank % size_) __builtin_memcpy(scratch_->value, &value, sizeof value);
    sync();
    __builtin_memcpy(static_cast<void*>(&value), scratch_->value, sizeof value);
    sync();
    return value;
  }

 private:
  unsigned size_;
  warp_scratch* scratch_;
};

template <unsigned threads>
#ifdef HIPLADDER_CUDA
using tile_base = std::conditional_t<(threads > 32), multi_warp_tile, coalesced_group>;
#else
using tile_base = coalesced_group;
#endif

template <unsigned threads, typename Parent = void>
struct thread_block_tile : tile_base<threads> {
  template <typename Group>
  explicit thread_block_tile(const Group& parent) : tile_base<threads>(parent, threads) {}
  template <typename Other>
  thread_block_tile(const thread_block_tile<threads, Other>& tile) : tile_base<threads>(tile) {}

  static constexpr unsigned size() { return threads; }
  static constexpr unsigned num_threads() { return threads; }
};

using tiled_group = coalesced_group;

coalesced_group labeled_partition(const coalesced_group& parent, int label);
coalesced_group binary_partition(const coalesced_group& parent, bool side);
inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }
inline coalesced_group this_thread() { return coalesced_group(1ULL << __lane_id()); }
inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  return {parent, size};
}

template <unsigned threads>
thread_block this_thread_block(block_tile_memory<threads>& memory) {
  thread_block block;
  block.scratch = memory.warps;
  if (block.thread_rank() % 32 == 0) block.scratch[block.thread_rank() / 32].arrivals = 0;
  block.sync();
  return block;
}

template <unsigned threads, typename Parent>
thread_block_tile<threads, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<threads, Parent>(parent);
}

inline void sync(const thread_group& group) { group.sync(); }
inline void sync(const multi_warp_tile& tile) { tile.sync(); }
inline unsigned thread_rank(const thread_group& group) { return group.thread_rank(); }
inline unsigned group_size(const thread_group& group) { return group.size(); }

}  // namespace cooperative_groups
#pragma clang force_cuda_host_device end
