#include "verify/zero_one.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <stdexcept>
#include <string>
#include <thread>

namespace hipladder::verify {
namespace {

// A batch is 2^10 consecutive inputs, a bit for each on every wire. Its 4 KB stay in the L1 cache.
constexpr unsigned batch_bits = 10;
constexpr unsigned batch_inputs = 1U << batch_bits;
constexpr unsigned word_bits = 64;
constexpr unsigned wire_words = batch_inputs / word_bits;

using Wire = std::array<std::uint64_t, wire_words>;
using Batch = std::array<Wire, max_proof_wires>;

bool key_of(const Wire& wire, unsigned input) {
  return (wire[input / word_bits] >> input % word_bits) % 2 == 1;
}

/// Inputs 0 to 1023. Every batch has the same keys on its lowest wires.
Batch first_batch() {
  Batch batch{};
  for (unsigned wire = 0; wire < batch_bits; ++wire) {
    for (unsigned input = 0; input < batch_inputs; ++input) {
      batch[wire][input / word_bits] |= std::uint64_t{(input >> wire) % 2} << input % word_bits;
    }
  }
  return batch;
}

/// Of zeros and ones, the minimum is AND and the maximum is OR.
void compare_exchange(std::uint64_t* __restrict low, std::uint64_t* __restrict high) {
  for (unsigned word = 0; word < wire_words; ++word) {
    const std::uint64_t lesser = low[word] & high[word];
    high[word] |= low[word];
    low[word] = lesser;
  }
}

/// The first input of the batch that has a one ahead of a zero.
std::optional<unsigned> first_unsorted(const Batch& batch, unsigned wires) {
  Wire unsorted{};
  for (unsigned wire = 1; wire < wires; ++wire) {
    for (unsigned word = 0; word < wire_words; ++word) {
      unsorted[word] |= batch[wire - 1][word] & ~batch[wire][word];
    }
  }
  if (unsorted == Wire{}) return std::nullopt;

  unsigned input = 0;
  while (!key_of(unsorted, input)) ++input;
  return input;
}

std::optional<Counterexample> try_batch(std::uint32_t index, unsigned wires,
                                        const std::vector<Comparator>& comparators) {
  static const Batch first = first_batch();
  const std::uint32_t first_input = index << batch_bits;
  alignas(64) Batch batch = first;
  for (unsigned wire = batch_bits; wire < wires; ++wire) {
    if ((first_input >> wire) % 2 == 1) batch[wire].fill(~std::uint64_t{0});
  }

  for (const auto [low, high] : comparators) {
    compare_exchange(batch[low].data(), batch[high].data());
  }

  const std::optional<unsigned> input = first_unsorted(batch, wires);
  if (!input) return std::nullopt;
  std::uint32_t output = 0;
  for (unsigned wire = 0; wire < wires; ++wire) {
    if (key_of(batch[wire], *input)) output |= 1U << wire;
  }
  return Counterexample{first_input + *input, output};
}

void check_arguments(unsigned wires, const std::vector<Comparator>& comparators) {
  if (wires > max_proof_wires) {
    throw std::invalid_argument("too many wires to prove: " + std::to_string(wires));
  }
  for (const auto [low, high] : comparators) {
    if (low >= wires || high >= wires || low == high) {
      throw std::invalid_argument("comparator " + std::to_string(low) + ":" + std::to_string(high) +
                                  " does not join two of " + std::to_string(wires) + " wires");
    }
  }
}

}  // namespace

std::optional<Counterexample> find_counterexample(unsigned wires,
                                                  const std::vector<Comparator>& comparators) {
  check_arguments(wires, comparators);
  const std::uint32_t batches = 1U << (std::max(wires, batch_bits) - batch_bits);
  constexpr std::uint32_t batches_per_claim = 64;

  // Claims go out in order, and each is worked through to its first failure, so the lowest
  // counterexample is among those found.
  std::atomic<std::uint32_t> next_claim{0};
  std::atomic<bool> refuted{false};
  const auto search = [&]() -> std::optional<Counterexample> {
    while (!refuted) {
      const std::uint32_t begin = next_claim.fetch_add(batches_per_claim);
      if (begin >= batches) break;
      const std::uint32_t end = std::min(begin + batches_per_claim, batches);
      for (std::uint32_t index = begin; index < end; ++index) {
        if (const auto found = try_batch(index, wires, comparators)) {
          refuted = true;
          return found;
        }
      }
    }
    return std::nullopt;
  };

  const unsigned threads =
      std::min(std::thread::hardware_concurrency(), batches / batches_per_claim);
  std::vector<std::future<std::optional<Counterexample>>> others;
  for (unsigned thread = 1; thread < threads; ++thread) {
    others.push_back(std::async(std::launch::async, search));
  }
  std::optional<Counterexample> lowest = search();
  for (auto& other : others) {
    const std::optional<Counterexample> found = other.get();
    if (found && (!lowest || found->input < lowest->input)) lowest = found;
  }
  return lowest;
}

}  // namespace hipladder::verify
