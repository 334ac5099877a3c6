#pragma once

#include <string>

#include "tools/sorting_network/listing.hpp"

namespace hipladder::network {

/// The comparators, the wires and the counts, for a terminal of 80 columns.
std::string to_text(const Listing& listing);

/// The wires on a 16:9 slide, with a coloured band for each launch.
std::string to_svg(const Listing& listing);

/// {"launches": [{"kind": K, "passes": [[[i, j], ...], ...]}, ...]}
std::string to_json(const Listing& listing);

}  // namespace hipladder::network
