// What the page says and draws about the profile's counts.
#pragma once

#include "common/counted.hpp"
#include "platforms/check/memory_model.hpp"
#include "tools/hipcheck/verdict.hpp"

namespace hipladder::hipcheck {

struct LaneAccess {
  unsigned lane;
  std::size_t offset;
  std::size_t bytes;
};

/// One line's reads of one array, or its writes, on one GPU.
struct Accesses {
  /// From a line of the profile, and one entry of its `accesses`.
  Accesses(const Json& counts, const Json& entry);

  std::string file;
  int line;
  std::string kernel;
  std::string gpu;
  int wave_size;
  std::string array;
  bool is_shared;
  bool writes;
  std::uint64_t requests;
  std::uint64_t cost;    ///< Cycles of shared memory, or transactions.
  std::uint64_t excess;  ///< Bank conflicts, or transactions beyond what the bytes would fill.
  std::uint64_t worst_cost;
  std::uint64_t worst_excess;
  std::vector<LaneAccess> worst;  ///< The request with most excess, in the order of its lanes.

  checker::Banking banking() const { return checker::banking_of(gpu, writes, worst[0].bytes); }
};

/// Such as "62 per request".
std::string per_request(std::uint64_t total, std::uint64_t requests);

/// As plain text: why the worst request costs what it does, and what may help.
std::string explain(const Accesses& accesses);

/// As HTML: the worst request, with a key to its colours.
std::string draw(const Accesses& accesses);

}  // namespace hipladder::hipcheck
