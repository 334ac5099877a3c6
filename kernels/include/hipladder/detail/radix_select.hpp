// Top-k for a large k. A key's code and its index spell one number, and the k-th smallest of those
// is found a digit at a time: count the candidates by their next digit, and see where the k-th
// falls. All that are not past it are then gathered, in no order, for a sort of only k.
#pragma once

#include <hipladder/detail/arena.hpp>
#include <hipladder/detail/block_sum.hpp>
#include <hipladder/detail/grids.hpp>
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
  using Wide = decltype(Bits{} + 0U);

  Wide code;  ///< With padding after it, clang would copy the struct through scratch memory.
  unsigned index;
  unsigned open_code_bits;
  unsigned open_index_bits;
  unsigned wanted;  ///< Of the candidates, which match in all other bits. 0 if they all win.

  [[nodiscard]] constexpr unsigned open_bits() const {
    return open_code_bits > 0 ? +open_code_bits : +open_index_bits;
  }
  [[nodiscard]] constexpr unsigned shift() const {
    return open_bits() > digit_bits ? open_bits() - digit_bits : 0;
  }

  /// The next digit of a candidate. Any other key gets `digit_values` or more.
  [[nodiscard]] constexpr auto digit_of(Bits own_code, unsigned own_index) const {
    const Wide top = low_mask(open_bits() - shift());
    const Wide own = open_code_bits > 0 ? own_code : own_index;
    const Wide bar = open_code_bits > 0 ? Wide{code} : Wide{index};
    const Wide digit = (own >> shift()) ^ ((bar >> shift()) - top);
    return digit <= top && (open_code_bits > 0 || own_code == code) ? digit : Wide{digit_values};
  }

  constexpr void settle_digit(unsigned digit) {
    const unsigned low = shift();
    const std::uint64_t excess = std::uint64_t{low_mask(open_bits() - low) - digit} << low;
    const bool is_of_code = open_code_bits > 0;
    code -= static_cast<Bits>(is_of_code ? excess : 0);
    index -= static_cast<unsigned>(is_of_code ? 0 : excess);
    open_index_bits = is_of_code ? +open_index_bits : low;
    open_code_bits = is_of_code ? low : 0;
  }

  /// The lowest code that a candidate can have.
  [[nodiscard]] constexpr Bits first_code() const {
    return open_code_bits == 8 * sizeof(Bits) ? 0 : code >> open_code_bits << open_code_bits;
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
  CodesWithTies<Bits> codes;
  Range lists;
  std::size_t k;
  IndexedColumns<Bits> top;
  unsigned slices;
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
    const unsigned index_bits = network::stage_count(row_.length);
    Bar<Bits> bar{std::numeric_limits<Bits>::max(),
                  static_cast<unsigned>((std::size_t{1} << index_bits) - 1), 8 * sizeof(Bits),
                  index_bits, all_.k < row_.length ? static_cast<unsigned>(all_.k) : 0};
    if (step > 0) {
      bar = tally(step - 1).bar;  // Still as cleared, if the row was done by then.
      if (bar.wanted == 0) return;
      bar = narrow(bar, tally(step - 1).counts);
    }
    while (bar.wanted > 0) {
      count_digits(bar, counts);
      if (all_.slices > 1) return publish(bar, counts, tally(step));
      bar = narrow(bar, counts);
    }
    gather(bar);
  }

 private:
  static constexpr unsigned in_flight = sizeof(Bits) <= 4 ? 16 : 8;
  static constexpr unsigned batch = in_flight * stripe;
  static constexpr unsigned own_digits = digit_values / stripe;

  [[nodiscard]] __device__ Tally<Bits>& tally(unsigned step) const {
    return all_.tallies[step * all_.lists.count + row_.number];
  }

  /// Calls `visit(keys, start, count)` for each of the block's batches.
  template <typename Visit>
  __device__ __forceinline__ void for_each_batch(Visit visit) const {
    for (std::size_t start = std::size_t{number_} * batch; start < row_.length;
         start += std::size_t{all_.slices} * batch) {
      const auto count = static_cast<unsigned>(at_most(row_.length - start, batch));
      const Bits* const own = all_.keys + row_.start + start + threadIdx.x;
      Bits keys[in_flight] = {};
      for_each_slot<in_flight>(
          count, [&](unsigned slot) { keys[slot] = own[std::size_t{slot} * stripe]; });
      visit(keys, static_cast<unsigned>(start), count);
    }
  }

  [[nodiscard]] __device__ __forceinline__ Bits code_of(Bits key) const {
    const CodesWithTies<Bits>& codes = all_.codes;
    const Bits code = codes.codec.encode(key);
    return codes.nans.holds(code)    ? codes.nans.first
           : codes.zeros.holds(code) ? codes.zeros.first
                                     : code;
  }

  __device__ __forceinline__ void count_digits(const Bar<Bits>& bar, unsigned* counts) const {
    for (unsigned i = 0; i < own_digits; ++i) counts[item_in(i)] = 0;
    __syncthreads();
    const Bits first = bar.first_code();
    const auto span = static_cast<Bits>(all_.codes.last_tie(bar.code) - first);
    for_each_batch([&](const Bits(&keys)[in_flight], unsigned start, unsigned count) {
      if (bar.open_code_bits == 8 * sizeof(Bits)) {
        for_each_slot<in_flight>(count, [&](unsigned slot) {
          atomicAdd(&counts[code_of(keys[slot]) >> bar.shift()], 1U);
        });
        return;
      }
      // Few keys are still candidates. A quick test finds them, and they are loaded again.
      unsigned pending = 0;
      for_each_slot<in_flight>(count, [&](unsigned slot) {
        if (static_cast<Bits>(all_.codes.codec.encode(keys[slot]) - first) <= span)
          pending |= 1U << slot;
      });
      for (; pending != 0; pending &= pending - 1) {
        const unsigned index = start + item_in(__ffs(static_cast<int>(pending)) - 1);
        const auto digit = bar.digit_of(code_of(all_.keys[row_.start + index]), index);
        if (digit < digit_values) atomicAdd(&counts[digit], 1U);
      }
    });
    __syncthreads();
  }

  __device__ __forceinline__ void publish(const Bar<Bits>& bar, const unsigned* counts,
                                          Tally<Bits>& to) const {
    if (number_ == 0 && threadIdx.x == 0) to.bar = bar;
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
    unsigned gathered = 0;
    if (threadIdx.x == 0) claimed = 0;
    __syncthreads();
    const Bits last_tie = all_.codes.last_tie(bar.code);
    for_each_batch([&](const Bits(&keys)[in_flight], unsigned start, unsigned count) {
      unsigned places[in_flight] = {};  // From 1.
      for_each_slot<in_flight>(count, [&](unsigned slot) {
        const Bits code = all_.codes.codec.encode(keys[slot]);
        if (code < bar.code || (code <= last_tie && start + item_in(slot) <= bar.index))
          places[slot] = atomicAdd(&claimed, 1U) + 1;
      });
      __syncthreads();
      if (threadIdx.x == 0) {
        base = all_.slices > 1 ? atomicAdd(&tally(0).gathered, claimed) : gathered;
        gathered += claimed;
        claimed = 0;
      }
      __syncthreads();
      const IndexedColumns<Bits> top = all_.top.from(row_.number * all_.k + base);
      HIPLADDER_UNROLL
      for (unsigned slot = 0; slot < in_flight; ++slot) {
        const Indexed<Bits> winner{keys[slot], start + item_in(slot)};
        if (places[slot] > 0) top.template store<1>({places[slot] - 1, 0, 0, 1}, &winner);
      }
    });
  }

  const Selection<Bits, Range>& all_;
  Row row_;
  unsigned number_;
};

template <typename Bits, typename Range>
__global__ __launch_bounds__(stripe) HIPLADDER_INLINE_CALLS
    void select_by_digits(Selection<Bits, Range> all, unsigned step) {
  wait_for_earlier_launch();
  for_each_job<stripe>(
      all.lists.count * all.slices,
      [&](std::size_t job) { return all.lists.holds(all.lists[job / all.slices]); },
      [&](std::size_t job) { Slice<Bits, Range>(all, job).advance(step); });
}

template <typename Word>
__global__ void clear(Word* words, std::size_t count) {
  wait_for_earlier_launch();
  const std::size_t index = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) words[index] = 0;
}

/// How `count` lists of up to `longest` keys are shared among blocks.
template <typename Bits>
struct SelectionPlan {
  std::size_t lists;
  std::size_t slices;
  std::size_t digits;  ///< That take a launch of their own.

  /// So many blocks keep an H100 busy. One block reads a shorter row quicker than a launch starts.
  constexpr SelectionPlan(std::size_t count, std::size_t longest)
      : lists(count),
        slices(longest < 32768 ? 1 : at_least(at_most(512 / count, longest / 8192), 1)),
        digits(slices == 1 ? 0
                           : divide_rounding_up(8 * sizeof(Bits), digit_bits) +
                                 divide_rounding_up(network::stage_count(longest), digit_bits)) {}

  [[nodiscard]] constexpr std::size_t launches() const { return slices == 1 ? 1 : digits + 2; }

  Tally<Bits>* take_tallies(Arena& arena) const {
    return slices == 1 ? nullptr : arena.take<Tally<Bits>>(digits * lists);
  }
};

/// Writes the first k of each list to `top`, in no order.
template <typename Bits, typename Range>
hipError_t radix_select(const Bits* keys, CodesWithTies<Bits> codes, Range lists, std::size_t k,
                        IndexedColumns<Bits> top, Arena arena, hipStream_t stream) {
  const SelectionPlan<Bits> plan(lists.count, lists.longest);
  const Selection<Bits, Range> all{
      keys, codes, lists, k, top, static_cast<unsigned>(plan.slices), plan.take_tallies(arena)};

  hipError_t status = hipSuccess;
  if (plan.slices > 1) {
    const std::size_t words = plan.digits * lists.count * sizeof(Tally<Bits>) / sizeof(unsigned);
    status = launch(clear<unsigned>, {divide_rounding_up(words, stripe), stripe, 0, Sync::none},
                    stream, reinterpret_cast<unsigned*>(all.tallies), words);
  }
  const LaunchSize size{at_most(lists.count * plan.slices, most_job_blocks), stripe, 0,
                        plan.slices > 1 ? Sync::after_own_launch : Sync::none};
  for (unsigned step = 0; step <= plan.digits && status == hipSuccess; ++step) {
    status = launch(select_by_digits<Bits, Range>, size, stream, all, step);
  }
  return status;
}

}  // namespace hipladder::detail
