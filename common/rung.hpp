#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace hipladder {

class HipSample;

/// One way to do a sample's job.
template <typename Job, typename Runtime = HipSample>
struct Rung {
  using Run = void (*)(Runtime& gpu, Job& job);
  /// It is asked before anything is allocated, so it may use the job's sizes but not its arrays.
  using ScratchBytes = std::size_t (*)(const Job& job);

  static std::size_t no_scratch(const Job& /*job*/) { return 0; }

  Rung(std::pair<std::string_view, std::string_view> name_and_idea, Run function,
       ScratchBytes scratch = no_scratch)
      : name(name_and_idea.first),
        idea(name_and_idea.second),
        run(function),
        scratch_bytes(scratch) {}

  [[nodiscard]] bool is_vendor() const { return name == "vendor"; }

  std::string_view name;
  std::string_view idea;
  Run run;
  ScratchBytes scratch_bytes;
  bool is_padded = false;  ///< It needs its input padded to a power of two.
};

/// A sample's name, and its rungs from the bottom up.
template <typename Job, typename Runtime = HipSample>
struct RungTable {
  std::string name;
  std::string summary;
  std::vector<Rung<Job, Runtime>> rungs;

  [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> ideas() const {
    std::vector<std::pair<std::string_view, std::string_view>> by_name;
    by_name.reserve(rungs.size());
    for (const auto& rung : rungs) by_name.emplace_back(rung.name, rung.idea);
    return by_name;
  }
};

/// For a sample whose job is a template on its key: a table for each type of key.
template <template <typename> class Job>
using RungTables =
    std::tuple<RungTable<Job<std::uint32_t>>, RungTable<Job<std::int32_t>>, RungTable<Job<float>>,
               RungTable<Job<std::uint64_t>>, RungTable<Job<std::int64_t>>, RungTable<Job<double>>>;

}  // namespace hipladder
