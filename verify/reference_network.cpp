#include "verify/reference_network.hpp"

#include <cstdint>
#include <stdexcept>
#include <utility>

#include "verify/order.hpp"
#include "verify/rank.hpp"
#include "verify/stages.hpp"

namespace hipladder::verify {
namespace {

std::size_t left_wire(std::size_t item, std::size_t distance) {
  return item / distance * 2 * distance + item % distance;
}

}  // namespace

template <typename Key>
ReferenceNetwork<Key>::ReferenceNetwork(std::vector<Key> keys, bool increasing)
    : keys_(std::move(keys)), increasing_(increasing) {
  keys_.resize(padded_length(keys_.size()), key_of<Key>(last_rank<Key>, increasing));
}

template <typename Key>
unsigned ReferenceNetwork<Key>::stages() const {
  return stages_for(keys_.size());
}

template <typename Key>
std::size_t ReferenceNetwork<Key>::distance_of(unsigned stage, unsigned pass) const {
  if (stage >= stages() || pass > stage) throw std::out_of_range("the network has no such pass");
  return std::size_t{1} << (stage - pass);
}

template <typename Key>
void ReferenceNetwork<Key>::run_pass(unsigned stage, unsigned pass) {
  const std::size_t distance = distance_of(stage, pass);
  for (std::size_t item = 0; item < keys_.size() / 2; ++item) {
    const std::size_t left = left_wire(item, distance);
    const std::size_t right = left + distance;
    const bool flipped = (item >> stage) % 2 == 1;
    const bool increasing = increasing_ != flipped;
    // By rank, because a NaN of the padding would tie with a real NaN and could take its place.
    if (rank_of(keys_[right], increasing) < rank_of(keys_[left], increasing)) {
      std::swap(keys_[left], keys_[right]);
    }
  }
}

template <typename Key>
std::optional<ComparatorDifference<Key>> ReferenceNetwork<Key>::first_difference(
    const std::vector<Key>& padded_keys, unsigned stage, unsigned pass) const {
  if (padded_keys.size() != keys_.size()) {
    throw std::invalid_argument("the keys to compare are not padded to the network's length");
  }
  const std::size_t distance = distance_of(stage, pass);
  for (std::size_t item = 0; item < keys_.size() / 2; ++item) {
    const std::size_t left = left_wire(item, distance);
    const std::size_t right = left + distance;
    if (!ties(padded_keys[left], keys_[left]) || !ties(padded_keys[right], keys_[right])) {
      return ComparatorDifference<Key>{
          item, left, right, padded_keys[left], padded_keys[right], keys_[left], keys_[right]};
    }
  }
  return std::nullopt;
}

template class ReferenceNetwork<std::uint32_t>;
template class ReferenceNetwork<std::int32_t>;
template class ReferenceNetwork<float>;
template class ReferenceNetwork<std::uint64_t>;
template class ReferenceNetwork<std::int64_t>;
template class ReferenceNetwork<double>;

}  // namespace hipladder::verify
