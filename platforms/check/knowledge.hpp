// A vector clock for a whole grid.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "access.hpp"

namespace hipladder::checker {

/// For each group of threads, the time before which its accesses are known. It is a Patricia trie
/// whose copies share their nodes, so a join costs only as much as the two differ.
class Knowledge {
 public:
  Knowledge() = default;
  Knowledge(std::uint64_t group, Time time);
  /// With a time for each member of the group.
  Knowledge(std::uint64_t group, std::vector<Time> times);

  /// Zero if nothing is known.
  Time of(std::uint64_t group, unsigned member = 0) const;
  bool is_empty() const { return !root_; }

  Knowledge& operator|=(const Knowledge& other) {
    if (other.root_ && other.root_ != root_) root_ = join(root_, other.root_);
    return *this;
  }

 private:
  struct Node;
  using Tree = std::shared_ptr<const Node>;

  static Tree join(const Tree& a, const Tree& b);

  Tree root_;
};

}  // namespace hipladder::checker
