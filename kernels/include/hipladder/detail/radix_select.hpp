// Top-k for a large k. A key's code and its index spell one number, and the k-th smallest of those
// is found a digit at a time: count the candidates by their next digit, and see where the k-th
// falls. All that are not past it are then gathered, in no order, for a sort of only k.
#pragma once

#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/grids.hpp>
#include <hipladder/detail/run.hpp>
#include <hipladder/detail/stable_rules.hpp>
#include <hipladder/detail/stripes.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace hipladder::detail {

inline constexpr unsigned digit_bits = 11;
inline constexpr unsigned digit_values = 1U << digit_bits;

/// What is known of the k-th. Its low bits are still open, and stand at one.
template <typename Bits>
struct Bar {
  using Wide = Widened<Bits>;

  Wide code;
  unsigned index;
  unsigned open_code_bits;
  unsigned open_index_bits;
  unsigned wanted;  ///< Of the candidates, which match in all other bits. 0 if they all win.

  /// The next digit takes so many bits of the code, and fills up with the top of the index.
  [[nodiscard]] constexpr unsigned code_width() const {
    return open_code_bits < digit_bits ? +open_code_bits : digit_bits;
  }
  [[nodiscard]] constexpr unsigned index_width() const {
    const unsigned room = digit_bits - code_width();
    return open_index_bits < room ? +open_index_bits : room;
  }

  /// The next digit of a key whose index is a candidate's, or `digit_values` if its code is not.
  [[nodiscard]] constexpr unsigned digit_of(Wide own_code, unsigned own_index) const {
    const unsigned shift = spare_bits<Bits> + open_code_bits - code_width();
    const Wide top = low_mask(code_width());
    const Wide high = (own_code >> shift) ^ ((code >> shift) - top);
    const unsigned low = own_index >> (open_index_bits - index_width()) & low_mask(index_width());
    return high <= top ? static_cast<unsigned>(high) << index_width() | low : digit_values;
  }

  constexpr void settle_digit(unsigned digit) {
    const unsigned low_width = index_width();
    const unsigned excess = low_mask(code_width() + low_width) - digit;
    open_code_bits -= code_width();
    open_index_bits -= low_width;
    code -= Wide{excess >> low_width} << (spare_bits<Bits> + open_code_bits);
    index -= (excess & low_mask(low_width)) << open_index_bits;
  }

  /// The lowest index that a candidate can have. The highest is `index`.
  [[nodiscard]] constexpr unsigned first_index() const {
    return index & ~low_mask(open_index_bits);
  }

  /// The lowest code that a candidate can have.
  [[nodiscard]] constexpr Wide first_code() const {
    const unsigned shift = spare_bits<Bits> + open_code_bits;
    return shift == 8 * sizeof(Wide) ? 0 : code >> shift << shift;
  }
};

/// Where several blocks share a row, each digit takes a launch, and has one of these for each row.
template <typename Bits>
struct Tally {
  Bar<Bits> bar;
  unsigned gathered;
  unsigned counts[digit_values];
};

template <typename Bits, typename Range>
struct Selection {
  const Bits* keys;
  CodesWithTies<Widened<Bits>> codes;
  Range lists;
  std::size_t k;
  IndexedColumns<Bits> top;
  unsigned slices;
  unsigned digits;  ///< That take a launch of their own.
  Tally<Bits>* tallies;
};

/// One block's share of a selection.
template <typename Bits, typename Range>
class Slice {
 public:
  __device__ Slice(const Selection<Bits, Range>& all, std::size_t job)
      : all_(all), row_(all.lists[job / all.slices]), number_(job % all.slices) {}

  /// Goes on until it is done, or needs the counts of other blocks.
  __device__ __forceinline__ void advance(unsigned step) const {
    __shared__ unsigned counts[digit_values];
    const unsigned index_bits = bits_for(static_cast<unsigned>(row_.length));
    Bar<Bits> bar{widen(std::numeric_limits<Bits>::max()), low_mask(index_bits), 8 * sizeof(Bits),
                  index_bits, all_.k < row_.length ? static_cast<unsigned>(all_.k) : 0};
    if (step > 0) {
      bar = tally(step - 1).bar;
      if (bar.wanted > 0) bar = narrow(bar, tally(step - 1).counts);
    }
    // A row that is done early waits for the others, so that their gathers fill the GPU together.
    if (step < all_.digits) {
      if (number_ == 0 && threadIdx.x == 0) tally(step).bar = bar;
      if (bar.wanted == 0) return;
    }
    while (bar.wanted > 0) {
      count_digits(bar, counts);
      if (all_.slices > 1) return publish(counts, tally(step));
      bar = narrow(bar, counts);
    }
    gather(bar);
  }

 private:
  static constexpr unsigned in_flight = sizeof(Bits) == 4 ? 16 : 8;
  static constexpr unsigned batch = in_flight * stripe;
  static constexpr unsigned own_digits = digit_values / stripe;
  using Wide = Widened<Bits>;
  using Keys = Wide[in_flight];

  [[nodiscard]] __device__ Tally<Bits>& tally(unsigned step) const {
    return all_.tallies[step * all_.lists.count + row_.number];
  }

  /// Calls `visit(keys, start, count)` for each of the block's batches of the keys [first, end).
  template <typename Visit>
  __device__ __forceinline__ void for_each_batch(unsigned first, unsigned end, Visit visit) const {
    for (unsigned start = first + number_ * batch; start < end; start += all_.slices * batch) {
      const unsigned count = end - start < batch ? end - start : batch;
      const Bits* const own = all_.keys + row_.start + start + threadIdx.x;
      Keys keys = {};
      for_each_slot<in_flight>(
          count, [&](unsigned slot) { keys[slot] = own[std::size_t{slot} * stripe]; });
      HIPLADDER_UNROLL
      for (Wide& key : keys) key <<= spare_bits<Bits>;
      visit(keys, start, count);
    }
  }

  __device__ __forceinline__ void count_digits(const Bar<Bits>& bar, unsigned* counts) const {
    for (unsigned i = 0; i < own_digits; ++i) counts[item_in(i)] = 0;
    __syncthreads();
    const Wide first = bar.first_code();
    const Wide span = all_.codes.last_tie(bar.code) - first;
    const auto end = static_cast<unsigned>(at_most(bar.index + 1, row_.length));
    for_each_batch(bar.first_index(), end, [&](const Keys& keys, unsigned start, unsigned count) {
      if (bar.open_code_bits == 8 * sizeof(Bits)) {
        for_each_slot<in_flight>(count, [&](unsigned slot) {
          const Wide code = all_.codes.tie_free_code(keys[slot]);
          if constexpr (sizeof(Bits) == 1) {
            atomicAdd(&counts[bar.digit_of(code, start + item_in(slot))], 1U);
          } else {
            atomicAdd(&counts[code >> (8 * sizeof(Wide) - digit_bits)], 1U);
          }
        });
        return;
      }
      // Few keys are still candidates. A quick test finds them, and they are loaded again.
      unsigned pending = 0;
      for_each_slot<in_flight>(count, [&](unsigned slot) {
        if (all_.codes.codec.encode(keys[slot]) - first <= span) pending |= 1U << slot;
      });
      for (; pending != 0; pending &= pending - 1) {
        const unsigned index = start + item_in(__ffs(static_cast<int>(pending)) - 1);
        const auto digit =
            bar.digit_of(all_.codes.tie_free_code(widen(all_.keys[row_.start + index])), index);
        if (digit < digit_values) atomicAdd(&counts[digit], 1U);
      }
    });
    __syncthreads();
  }

  __device__ __forceinline__ void publish(const unsigned* counts, Tally<Bits>& to) const {
    for (unsigned i = 0; i < own_digits; ++i) {
      if (counts[item_in(i)] > 0) atomicAdd(&to.counts[item_in(i)], counts[item_in(i)]);
    }
  }

  /// Settles the digit among whose candidates the k-th is.
  static __device__ __forceinline__ Bar<Bits> narrow(Bar<Bits> bar, const unsigned* counts) {
    __shared__ unsigned digit;
    __shared__ unsigned wanted;
    const unsigned* const own = counts + threadIdx.x * own_digits;
    unsigned sum = 0;
    for (unsigned i = 0; i < own_digits; ++i) sum += own[i];
    unsigned before = sum_before<stripe>(sum);
    for (unsigned i = 0; i < own_digits; before += own[i++]) {
      if (before >= bar.wanted || bar.wanted > before + own[i]) continue;
      digit = threadIdx.x * own_digits + i;
      wanted = bar.wanted == before + own[i] ? 0 : bar.wanted - before;
    }
    __syncthreads();
    bar.settle_digit(digit);
    bar.wanted = wanted;
    return bar;
  }

  /// The winners of a batch take their places among themselves first, since atomics on one
  /// address of device memory take turns.
  __device__ __forceinline__ void gather(const Bar<Bits>& bar) const {
    __shared__ unsigned claimed;
    __shared__ unsigned base;
    if (threadIdx.x == 0) claimed = base = 0;
    __syncthreads();
    const Wide last_tie = all_.codes.last_tie(bar.code);
    const auto length = static_cast<unsigned>(row_.length);
    for_each_batch(0, length, [&](const Keys& keys, unsigned start, unsigned count) {
      unsigned places[in_flight] = {};  // From 1.
      for_each_slot<in_flight>(count, [&](unsigned slot) {
        const Wide code = all_.codes.codec.encode(keys[slot]);
        if (code < bar.code || (code <= last_tie && start + item_in(slot) <= bar.index))
          places[slot] = atomicAdd(&claimed, 1U) + 1;
      });
      if (all_.slices > 1) {
        __syncthreads();
        if (threadIdx.x == 0) {
          base = atomicAdd(&tally(0).gathered, claimed);
          claimed = 0;
        }
        __syncthreads();
      }
      const IndexedColumns<Bits> top = all_.top.from(row_.number * all_.k + base);
      top.indices.typed([&](auto* indices) {
        for_each_slot<in_flight>(count, [&](unsigned slot) {
          if (places[slot] == 0) return;
          top.keys[places[slot] - 1] = static_cast<Bits>(keys[slot] >> spare_bits<Bits>);
          indices[places[slot] - 1] = start + item_in(slot);
        });
      });
    });
  }

  const Selection<Bits, Range>& all_;
  Row row_;
  unsigned number_;
};

template <typename Bits, typename Range>
__global__ HIPLADDER_BOUNDS(stripe, sizeof(Bits) <= 2 ? 4 : 2) HIPLADDER_INLINE_CALLS
    void select_by_digits(Selection<Bits, Range> all, unsigned step) {
  wait_for_earlier_launch();
  for_each_job<stripe>(
      all.lists.count * all.slices,
      [&](std::size_t job) { return all.lists.holds(all.lists[job / all.slices]); },
      [&](std::size_t job) { Slice<Bits, Range>(all, job).advance(step); });
}

/// Writes the first k of each list to `top`, in no order.
template <typename Run, typename Bits, typename Range>
void radix_select(Run& run, const Bits* keys, CodesWithTies<Bits> codes, Range lists, std::size_t k,
                  IndexedColumns<Bits> top) {
  // So many blocks keep an H100 busy. One block reads a shorter row quicker than a launch starts.
  const std::size_t slices = at_most(512 / lists.count, lists.longest / 8192);
  Selection<Bits, Range> all{keys, codes.widened(), lists, k, top, 1, 0, nullptr};
  if (slices > 1 && lists.longest >= 32768) {
    all.slices = static_cast<unsigned>(slices);
    all.digits = static_cast<unsigned>(
        divide_rounding_up(8 * sizeof(Bits) + network::stage_count(lists.longest), digit_bits));
    all.tallies = run.scratch.template take<Tally<Bits>>(all.digits * lists.count);
    const std::size_t words = all.digits * lists.count * sizeof(Tally<Bits>) / sizeof(unsigned);
    run(HIPLADDER_KERNEL(clear<unsigned>), {divide_rounding_up(words, stripe), stripe},
        reinterpret_cast<unsigned*>(all.tallies), words);
  }
  const std::size_t blocks = at_most(lists.count * all.slices, most_job_blocks);
  for (unsigned step = 0; step <= all.digits; ++step)
    run(HIPLADDER_KERNEL(select_by_digits<Bits, Range>), {blocks, stripe}, all, step);
}

}  // namespace hipladder::detail
