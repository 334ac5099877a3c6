// Where a picture puts things: wires run across in rows, and comparators stand in columns.
#pragma once

#include <string>
#include <vector>

#include "tools/sorting_network/listing.hpp"

namespace hipladder::network {

/// A longer network is drawn with its wires in bundles.
inline constexpr unsigned max_single_wires = 64;

struct Rows {
  unsigned count;
  unsigned wires_per_row;

  explicit Rows(unsigned length);

  /// A sentence that explains the bundles, or nothing if there are none.
  [[nodiscard]] std::string legend() const;
};

/// A comparator, or all those of one pass that join the same two rows. If `top` is `bottom`, they
/// lie within one bundle.
struct Link {
  unsigned top;
  unsigned bottom;
  unsigned column;
};

struct PassLayout {
  unsigned columns = 0;
  std::vector<Link> links;
};

/// Gives each link the leftmost column in which it overlaps no other.
PassLayout lay_out(const ListedPass& pass, Rows rows);

}  // namespace hipladder::network
