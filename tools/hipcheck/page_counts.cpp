#include "tools/hipcheck/page_counts.hpp"

#include <fmt/format.h>

#include <map>

namespace hipladder::hipcheck {
namespace {

/// The distance in bytes that most lanes keep from the lane before, or zero if there is none.
std::size_t usual_stride(const std::vector<LaneAccess>& lanes) {
  std::map<std::size_t, std::size_t> pairs;
  for (std::size_t i = 1; i < lanes.size(); ++i) {
    const auto [low, high] = std::minmax(lanes[i - 1].offset, lanes[i].offset);
    if (lanes[i].lane == lanes[i - 1].lane + 1 && ++pairs[high - low] * 2 >= lanes.size())
      return high - low;
  }
  return 0;
}

}  // namespace

Accesses::Accesses(const Json& counts, const Json& entry)
    : file(counts["file"]),
      line(counts["line"]),
      kernel(counts["kernel"]),
      gpu(counts["gpu"]),
      wave_size(counts["wave_size"]),
      array(entry["array"]),
      is_shared(entry["is_shared"]),
      writes(entry["writes"]),
      requests(entry["requests"]),
      cost(entry["cost"]),
      excess(entry["excess"]),
      worst_cost(entry["worst_cost"]),
      worst_excess(entry["worst_excess"]) {
  for (const Json& access : entry["worst"]) worst.push_back({access[0], access[1], access[2]});
  std::sort(worst.begin(), worst.end(), [](auto& a, auto& b) { return a.lane < b.lane; });
}

std::string per_request(std::uint64_t total, std::uint64_t requests) {
  return fmt::format("{:.3g} per request",
                     static_cast<double>(total) / static_cast<double>(requests));
}

std::string explain(const Accesses& accesses) {
  const std::string action =
      fmt::format("It {} {}", accesses.writes ? "writes" : "reads", accesses.array);
  if (accesses.excess == 0) {
    return action + (accesses.is_shared ? ", with no bank conflict."
                                        : ", in as few transactions as those bytes allow.");
  }
  const std::size_t stride = usual_stride(accesses.worst);
  const bool is_strided = stride > accesses.worst[0].bytes;
  const std::string pattern =
      is_strided ? fmt::format("neighbouring lanes are {} apart", counted(stride, "byte"))
                 : "the lanes' addresses are not one aligned run";
  const std::uint64_t least = accesses.worst_cost - accesses.worst_excess;
  if (accesses.is_shared) {
    return fmt::format(
        "{}. In the worst request {}, and the {} banks repeat every {} bytes. Lanes that are "
        "served together want different words of one bank, which gives one a cycle, so the request "
        "takes {} where {} would do. Pad or swizzle the array to spread them over the banks.",
        action, pattern, accesses.banking().banks, accesses.banking().banks * checker::bank_bytes,
        counted(accesses.worst_cost, "cycle"), least);
  }
  return fmt::format(
      "{}. In the worst request {}. Memory moves in aligned segments of {} bytes, so the request "
      "takes {} where {} would do. {}",
      action, pattern, checker::transaction_bytes, counted(accesses.worst_cost, "transaction"),
      least,
      stride == accesses.worst[0].bytes
          ? "Longer runs of neighbours, which start where a segment does, would waste less."
          : "Let neighbouring lanes touch neighbouring elements, if need be by way of shared "
            "memory.");
}

}  // namespace hipladder::hipcheck
