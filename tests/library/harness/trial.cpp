#include "tests/library/harness/trial.hpp"

#include <cstring>
#include <sstream>

namespace hipladder::test {
namespace {

constexpr std::size_t outside_segments = 5;

}  // namespace

std::size_t Trial::list_count() const {
  return subject.takes == Takes::rows ? rows.count : offsets.size() - 1;
}

std::size_t Trial::row_start(std::size_t row) const { return row * pitch.value_or(rows.length); }

std::size_t Trial::key_count() const {
  if (subject.takes == Takes::segments) return offsets.back() + outside_segments;
  return rows.count == 0 ? 0 : row_start(rows.count - 1) + rows.length;
}

Element Trial::companion() const {
  if (subject.operation == Operation::sort || subject.operation == Operation::sort_pairs)
    return subject.value;
  return wide_indices ? element_of<std::uint64_t>() : element_of<std::uint32_t>();
}

std::string Trial::describe() const {
  constexpr const char* operations[] = {"sort", "sort_pairs", "argsort", "top_k"};
  std::ostringstream text;
  text << operations[static_cast<int>(subject.operation)] << " of " << subject.key.name << ", ";
  if (subject.takes == Takes::rows) {
    text << rows.count << " rows of " << rows.length;
    if (pitch) text << " at a pitch of " << *pitch;
  } else {
    text << list_count() << " segments of up to " << longest << ", " << (wide_offsets ? 64 : 32)
         << "-bit offsets";
  }
  if (subject.operation == Operation::top_k) text << ", k = " << k;
  if (has_scratch) text << ", with scratch";
  if (division)
    text << ", " << division->most_buckets << " buckets " << division->fill_percent << "% full";
  for (const auto& [name, named] : verify::distribution_names) {
    if (keys.empty() && named == distribution) text << ", " << name << " from seed " << seed;
  }
  text << (increasing ? ", increasing" : ", decreasing") << (skews_keys ? ", skewed keys" : "");
  if (!is_strict) text << ", not strict";
  if (companion().size > 0) {
    text << ", with " << companion().size << " bytes a key" << (skews_companions ? ", skewed" : "");
  }
  return text.str();
}

Trial Trials::draw(const Family& family) {
  // Those that a wrong network is least likely to survive come up most.
  using verify::Distribution;
  constexpr Distribution distributions[] = {Distribution::bits, Distribution::extremes,
                                            Distribution::uniform, Distribution::bits,
                                            Distribution::few};
  Trial trial;
  trial.subject = family[drawn_++ % family.size()];
  trial.distribution = distributions[below(std::size(distributions))];
  trial.seed = random_();
  trial.increasing = trial.subject.directions == Directions::both
                         ? below(2) == 0
                         : trial.subject.directions == Directions::increasing;
  trial.wide_indices = below(2) == 0;
  trial.wide_offsets = below(2) == 0;
  trial.skews_keys = below(3) == 0;
  trial.skews_companions = below(3) == 0;
  return trial;
}

Trial Trials::of_rows(const Family& family, Rows rows, std::size_t k) {
  Trial trial = draw(family);
  trial.rows = rows;
  trial.k = k;
  return trial;
}

Trial Trials::of_segments(const Family& family, const std::vector<std::size_t>& lengths,
                          std::size_t longest, std::size_t k) {
  Trial trial = draw(family);
  trial.offsets = {1 + below(outside_segments)};
  for (const std::size_t length : lengths) trial.offsets.push_back(trial.offsets.back() + length);
  trial.longest = longest;
  trial.k = k;
  return trial;
}

std::vector<std::size_t> Trials::lengths_up_to(std::size_t longest, std::size_t count) {
  std::vector<std::size_t> lengths(count);
  for (std::size_t& length : lengths) length = below(longest + 1);
  return lengths;
}

void Trials::add_outliers(Trial& trial, verify::Distribution usual, std::size_t one_in,
                          verify::Distribution rare) {
  const KeyType& type = trial.subject.key;
  const Bytes outliers = type.generate(rare, trial.key_count(), random_());
  trial.keys = type.generate(usual, trial.key_count(), trial.seed);
  for (std::size_t i = 0; i < outliers.size(); i += type.element.size) {
    if (below(one_in) == 0) std::memcpy(&trial.keys[i], &outliers[i], type.element.size);
  }
}

std::vector<std::size_t> around_powers_of_two(unsigned first, unsigned last) {
  std::vector<std::size_t> lengths;
  for (unsigned exponent = first; exponent <= last; ++exponent) {
    const std::size_t power = std::size_t{1} << exponent;
    lengths.insert(lengths.end(), {power - 1, power, power + 1});
  }
  return lengths;
}

std::size_t scaled_for(const Subject& subject, std::size_t count) {
  const bool has_indices =
      subject.operation == Operation::argsort || subject.operation == Operation::top_k;
  const std::size_t bytes = subject.key.element.size + (has_indices ? 4 : subject.value.size);
  for (std::size_t allowed = 4; allowed < bytes; allowed *= 2) count /= 2;
  return count;
}

}  // namespace hipladder::test
