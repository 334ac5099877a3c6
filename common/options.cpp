#include "common/options.hpp"

#include <fmt/format.h>

#include <limits>
#include <numeric>
#include <set>
#include <sstream>

#include "platforms/host/error.hpp"

namespace hipladder {

std::string describe_rungs(const Ideas& rungs) {
  std::string text = "Variants:";
  for (const auto& [name, idea] : rungs) text += fmt::format("\n  {:<14} {}", name, idea);
  return text;
}

void Options::add_flags(CommandLine& line) {
  line.add_text("--variant", "NAME|all", variants,
                "The rung to run, or several with commas between (default: all)");
  line.add_number("--device", device, 0, std::numeric_limits<int>::max(),
                  "The device to run on (default: 0)");
  line.add_switch("--list-devices", list_devices, "Name the devices, and stop");
  line.add_number("--seed", seed, 0, std::numeric_limits<std::uint64_t>::max(),
                  "Seeds the generated input (default: 16)");
  line.add_number("--repeat", repeat, 1, 1'000'000,
                  "Timed runs of each variant (default: 15, or as many as take a second)");
  line.add_switch("--json", json, "Report as one JSON object");
}

std::vector<std::size_t> Options::choose(const Ideas& rungs) const {
  std::vector<std::string_view> words = CommandLine::names_of(rungs);
  words.emplace_back("all");

  std::set<std::size_t> chosen;
  std::istringstream list(variants + ",");
  for (std::string word; std::getline(list, word, ',');) {
    try {
      chosen.insert(CommandLine::parse_choice(word, words));
    } catch (const Error& error) {
      const char* hint = word == "vendor" ? " (no vendor's library here has one)" : "";
      throw Error(error.code(), fmt::format("--variant: {}{}", error.what(), hint));
    }
  }
  if (chosen.count(rungs.size()) == 0) return {chosen.begin(), chosen.end()};

  std::vector<std::size_t> all(rungs.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace hipladder
