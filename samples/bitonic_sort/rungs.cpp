#include "kernels/bitonic_sort/10_vendor.hpp"
#include "kernels/bitonic_sort/1_stage_pass.hpp"
#include "kernels/bitonic_sort/2_xor.hpp"
#include "kernels/bitonic_sort/3_ping_pong.hpp"
#include "kernels/bitonic_sort/4_graph.hpp"
#include "kernels/bitonic_sort/5_shared.hpp"
#include "kernels/bitonic_sort/6_wave.hpp"
#include "kernels/bitonic_sort/7_registers.hpp"
#include "kernels/bitonic_sort/8_tuned.hpp"
#include "kernels/bitonic_sort/9_partitioned.hpp"
#include "kernels/compiled_once/calls.hpp"

namespace hipladder::bitonic {

template <typename Key>
RungTable<Job<Key>> ladder_for() {
  // clang-format off
  std::vector<Rung<Job<Key>>> rungs{
      {{"stage-pass", "a launch per pass, a thread per comparator"}, sort_by_stage_pass},
      {{"xor",        "a thread per key, whose partner is i ^ j"},   sort_by_xor},
      {{"ping-pong",  "gather only, between two 2-D surfaces"},      sort_by_ping_pong, second_surface},
  };
  if constexpr (has_whole_runtime) rungs.push_back({{"graph", "the first rung, replayed from a graph"}, sort_by_graph});
  for (auto& rung : rungs) rung.is_padded = true;  // These run the alternating network.
  rungs.insert(rungs.end(), {
      {{"shared",      "the near passes in shared memory"},     sort_in_shared_memory},
      {{"wave",        "the nearest passes by shuffles"},       sort_with_shuffles},
      {{"registers",   "several passes on each thread's keys"}, sort_in_registers<Key>},
      {{"tuned",       "hipladder::sort, big passes in tiles"}, sort_with_library},
      {{"partitioned", "the same with scratch: buckets first"}, sort_by_partition, partition_scratch},
  });
  // clang-format on
  if constexpr (vendor::exists)
    rungs.push_back({{"vendor", vendor::name}, sort_with_vendor, vendor_scratch});
  return {"bitonic_sort",
          "Sorts keys with a bitonic network, from the textbook kernel to a tuned one.", rungs};
}

RungTables<Job> ladder() {
  return {ladder_for<std::uint32_t>(), ladder_for<std::int32_t>(), ladder_for<float>(),
          ladder_for<std::uint64_t>(), ladder_for<std::int64_t>(), ladder_for<double>()};
}

}  // namespace hipladder::bitonic
