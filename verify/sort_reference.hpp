#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "verify/blocked_network.hpp"
#include "verify/rank.hpp"

namespace hipladder::verify {

/// The right answer for one input: computed once, then held against any number of results.
template <typename Key>
class SortReference {
 public:
  SortReference(const std::vector<Key>& input, bool increasing, const Progress& progress = {});

  /// Nothing if `result` is in order and holds the input's keys bit for bit, with tied keys in any
  /// arrangement. Otherwise one line: the first wrong index, the key found and the key expected.
  [[nodiscard]] std::optional<std::string> check(const std::vector<Key>& result) const;

  /// The most memory that a reference holds at once, during a check included.
  static std::size_t bytes_needed(std::size_t length);

 private:
  [[nodiscard]] Key expected_at(std::size_t index) const;
  [[nodiscard]] std::optional<std::string> check_with_ties(const std::vector<Key>& result) const;

  std::vector<Rank<Key>> sorted_ranks_;
  bool increasing_;
};

}  // namespace hipladder::verify
