#include "kernels/bitonic_sort/1_stage_pass.hpp"
#include "kernels/bitonic_sort/2_xor.hpp"
#include "kernels/bitonic_sort/3_ping_pong.hpp"
#include "kernels/bitonic_sort/4_graph.hpp"
#include "kernels/bitonic_sort/5_shared.hpp"
#include "kernels/bitonic_sort/6_wave.hpp"
#include "kernels/bitonic_sort/7_tuned.hpp"
#include "kernels/bitonic_sort/8_partitioned.hpp"
#include "kernels/bitonic_sort/9_vendor.hpp"

namespace hipladder::bitonic {

template <typename Key>
RungTable<Job<Key>> ladder() {
  constexpr bool padded = true;
  // clang-format off
  std::vector<Rung<Job<Key>>> rungs{
      {{"stage-pass",  "a launch per pass, a thread per comparator", padded}, sort_by_stage_pass},
      {{"xor",         "a thread per key, whose partner is i ^ j",   padded}, sort_by_xor},
      {{"ping-pong",   "gather only, between two 2-D surfaces",      padded}, sort_by_ping_pong, second_surface},
      {{"shared",      "the near passes in shared memory"},                   sort_in_shared_memory},
      {{"wave",        "the nearest passes by shuffles"},                     sort_with_shuffles},
      {{"tuned",       "hipladder::sort, tiled in registers"},                sort_with_library},
      {{"partitioned", "the same with scratch: buckets first"},               sort_by_partition, partition_scratch},
  };
  // clang-format on
  if constexpr (has_graphs) {
    rungs.insert(rungs.begin() + 3,
                 {{"graph", "the first rung, replayed from a graph", padded}, sort_by_graph});
  }
  if constexpr (vendor::exists)
    rungs.push_back({{"vendor", vendor::name}, sort_with_vendor, vendor_scratch});
  return {"bitonic_sort",
          "Sorts keys with a bitonic network, from the textbook kernel to a tuned one.", rungs};
}

template RungTable<Job<std::uint32_t>> ladder();
template RungTable<Job<std::int32_t>> ladder();
template RungTable<Job<float>> ladder();
template RungTable<Job<std::uint64_t>> ladder();
template RungTable<Job<std::int64_t>> ladder();
template RungTable<Job<double>> ladder();

}  // namespace hipladder::bitonic
