#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace hipladder::verify {

/// A comparator that left other keys on its two wires than the reference did.
template <typename Key>
struct ComparatorDifference {
  std::size_t work_item;
  std::size_t left;
  std::size_t right;
  Key found_left;
  Key found_right;
  Key expected_left;
  Key expected_right;
};

/// The alternating network, written plainly and run a pass at a time, to follow a kernel in step.
template <typename Key>
class ReferenceNetwork {
 public:
  /// Pads `keys` to a power of two with keys that sort last.
  ReferenceNetwork(std::vector<Key> keys, bool increasing);

  /// Stages count from 0, and stage s has passes 0 to s. Any other throws std::out_of_range.
  [[nodiscard]] unsigned stages() const;
  void run_pass(unsigned stage, unsigned pass);

  /// The keys as they stand, padding included.
  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

  /// The first comparator of a pass on whose wires `padded_keys` and keys() differ under the order.
  [[nodiscard]] std::optional<ComparatorDifference<Key>> first_difference(
      const std::vector<Key>& padded_keys, unsigned stage, unsigned pass) const;

 private:
  [[nodiscard]] std::size_t distance_of(unsigned stage, unsigned pass) const;

  std::vector<Key> keys_;
  bool increasing_;
};

}  // namespace hipladder::verify
