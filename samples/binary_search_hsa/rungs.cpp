#include "common/rung.hpp"
#include "kernels/binary_search_hsa/1_blocking.hpp"
#include "kernels/binary_search_hsa/2_async.hpp"
#include "kernels/binary_search_hsa/3_pipelined.hpp"

namespace hipladder::binary_search {

RungTable<Job, HsaSample> ladder() {
  // clang-format off
  const std::vector<Rung<Job, HsaSample>> rungs{
      {{"blocking",  "copy in, search, copy out; the host waits for each"},    search_with_blocking_copies},
      {{"async",     "signals order the three steps; the host waits once"},    search_with_async_copies},
      {{"pipelined", "the same in chunks, whose copies and searches overlap"}, search_in_chunks},
  };
  // clang-format on
  return {"binary_search_hsa",
          "Finds each query's place in a sorted table, through HSA alone: no HIP runtime.\n"
          "The times include the copies of the queries and the answers.",
          rungs};
}

}  // namespace hipladder::binary_search
