#include "knowledge.hpp"

#include <array>
#include <tuple>

namespace hipladder::checker {

struct Knowledge::Node {
  std::uint64_t group;  ///< Any one in the tree. All agree above `bit`.
  std::uint64_t bit;    ///< It chooses the side. Zero in a leaf.
  Time time;
  std::vector<Time> times;  ///< If not empty, they stand for `time`.
  std::array<Tree, 2> sides;
};

Knowledge::Knowledge(std::uint64_t group, Time time)
    : root_(std::make_shared<const Node>(Node{group, 0, time, {}, {}})) {}

Knowledge::Knowledge(std::uint64_t group, std::vector<Time> times)
    : root_(std::make_shared<const Node>(Node{group, 0, 0, std::move(times), {}})) {}

Time Knowledge::of(std::uint64_t group, unsigned member) const {
  const Node* node = root_.get();
  while (node != nullptr && node->bit != 0) node = node->sides[(group & node->bit) != 0].get();
  if (node == nullptr || node->group != group) return 0;
  return member < node->times.size() ? node->times[member] : node->time;
}

Knowledge::Tree Knowledge::join(const Tree& a, const Tree& b) {
  if (!a || a == b) return b;
  if (a->bit < b->bit) return join(b, a);
  const std::uint64_t apart = a->group ^ b->group;
  const std::uint64_t bit = apart == 0 ? 0 : std::uint64_t{1} << (63 - __builtin_clzll(apart));
  std::array<Tree, 2> sides = a->sides;
  if (bit > a->bit) {
    sides = (a->group & bit) == 0 ? std::array{a, b} : std::array{b, a};
  } else if (!a->times.empty()) {
    std::vector<Time> times = a->times;
    times.resize(std::max(times.size(), b->times.size()));
    for (std::size_t i = 0; i < b->times.size(); ++i) times[i] = std::max(times[i], b->times[i]);
    return times == a->times ? a : times == b->times ? b : Knowledge(a->group, times).root_;
  } else if (a->bit == 0) {
    // A tie always goes the same way, so that equal trees come to share their nodes.
    return std::tie(a->time, a) > std::tie(b->time, b) ? a : b;
  } else if (a->bit == b->bit) {
    sides = {join(sides[0], b->sides[0]), join(sides[1], b->sides[1])};
  } else {
    Tree& side = sides[(b->group & a->bit) != 0];
    side = join(side, b);
  }
  if (sides == a->sides) return a;
  if (sides == b->sides) return b;
  return std::make_shared<const Node>(
      Node{a->group, std::max(bit, a->bit), 0, {}, std::move(sides)});
}

}  // namespace hipladder::checker
