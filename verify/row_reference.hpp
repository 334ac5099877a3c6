#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hipladder::verify {

/// The right answer for rows of keys: the first k of each row's stable sort, and where in the row
/// each came from. A failure is one line: the first wrong place, what was found and expected.
template <typename Key>
class RowReference {
 public:
  RowReference() = default;

  /// `input` is rows of `length` keys, and k is at most `length`.
  RowReference(const std::vector<Key>& input, std::size_t length, std::size_t k, bool increasing);

  /// For a stable result, which has only one right answer.
  [[nodiscard]] std::optional<std::string> check(const std::vector<Key>& keys,
                                                 const std::vector<std::uint32_t>& indices) const;

  /// For bare keys, where those that tie may be in any arrangement.
  [[nodiscard]] std::optional<std::string> check(const std::vector<Key>& keys) const;

  /// The most memory that a reference holds at once, during a check included.
  static std::size_t bytes_needed(std::size_t rows, std::size_t length, std::size_t k);

 private:
  std::vector<Key> keys_;
  std::vector<std::uint32_t> indices_;
  std::size_t k_ = 0;
  bool increasing_ = true;
};

}  // namespace hipladder::verify
