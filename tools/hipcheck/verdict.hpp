// Merges the runs at the two wave sizes into one verdict.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "platforms/cpu/hipcc-cpu/build.hpp"
#include "platforms/cpu/hipcc-cpu/subprocess.hpp"
#include "tools/hipcheck/options.hpp"

namespace hipladder::hipcheck {

using Json = nlohmann::ordered_json;

struct Run {
  int wave_size;
  Ending ending;
  std::vector<Json> records;  ///< What the checker wrote.
  bool is_only_for_notes;     ///< A CUDA program need not work with 64 lanes.
  bool is_tie_break = false;  ///< It only tells why the two before it disagree.

  /// Where it ended, if it did not end well and the checker could tell. Otherwise null.
  Json last_words() const;
  /// By the timeout, or in a loop that never ends.
  bool was_stopped() const;
};

/// The file has a JSON object on each line.
std::vector<Json> read_records(const std::filesystem::path& file);

/// Its lists are as docs/hipcheck.md describes them, but also keep each entry's `text`.
struct Verdict {
  std::vector<Run> runs;
  Json findings = Json::array();
  Json notes = Json::array();
  Json silenced = Json::array();
  Json profile = Json::array();
  Json exceeded = Json::array();
  Words source_notes;
  Words unchecked;
  bool is_sampled = false;

  bool passed() const;
  /// A line for each reason other than a finding, and then the verdict itself.
  Words summary() const;
};

Verdict judge(std::vector<Run> runs, const Built& built, const Options& options);

}  // namespace hipladder::hipcheck
