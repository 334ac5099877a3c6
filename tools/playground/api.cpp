#include "tools/playground/api.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "platforms/host/error.hpp"
#include "tools/playground/typed_keys.hpp"
#include "tools/sorting_network/layout.hpp"

namespace hipladder::playground {
namespace {

using nlohmann::json;

/// A message may quote bytes that are no UTF-8.
std::string spell(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

json parse_object(const std::string& request) {
  json object = json::parse(request, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) refuse("The request is not a JSON object.");
  return object;
}

const json& field(const json& object, const char* name) {
  if (!object.contains(name)) refuse(fmt::format("The request has no \"{}\".", name));
  return object.at(name);
}

unsigned number_field(const json& object, const char* name, std::size_t least, std::size_t most) {
  const json& value = field(object, name);
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() < least ||
      value.get<std::uint64_t>() > most) {
    refuse(fmt::format("\"{}\" must be a whole number from {} to {}.", name, least, most));
  }
  return value.get<unsigned>();
}

/// The position of `value` in `words`.
std::size_t choose(const json& value, const char* what,
                   const std::vector<std::string_view>& words) {
  try {
    return CommandLine::parse_choice(value.is_string() ? value.get<std::string>() : "", words);
  } catch (const Error& error) {
    refuse(fmt::format("Unknown {}: {}.", what, error.what()));
  }
}

std::vector<std::string_view> type_names() { return CommandLine::names_of(key_type_names); }

/// As `--variant` takes them.
std::string chosen_rungs(const json& rungs, const Ideas& ladder) {
  if (!rungs.is_array() || rungs.empty()) refuse("Choose at least one rung.");
  const std::vector<std::string_view> names = CommandLine::names_of(ladder);

  std::string list;
  for (const json& rung : rungs) {
    list += fmt::format("{}{}", list.empty() ? "" : ",", names[choose(rung, "rung", names)]);
  }
  return list;
}

json pass_json(const network::ListedPass& pass, network::Rows rows) {
  const network::PassLayout layout = lay_out(pass, rows);
  json comparators = json::array();
  for (const network::Link& link : layout.links) {
    comparators.push_back({{"low", link.top}, {"high", link.bottom}, {"column", link.column}});
  }
  return {{"name", describe(pass)}, {"columns", layout.columns}, {"comparators", comparators}};
}

json launches_json(const network::Listing& listing) {
  static_assert(max_typed_keys <= network::max_single_wires, "a link must be one comparator");
  json launches = json::array();
  for (const network::ListedLaunch& launch : listing.launches) {
    json passes = json::array();
    for (const network::ListedPass& pass : launch.passes) {
      passes.push_back(pass_json(pass, network::Rows(listing.length)));
    }
    launches.push_back({{"kind", name_of(launch.kind)}, {"passes", passes}});
  }
  return launches;
}

}  // namespace

void Race::reset() {
  const std::lock_guard lock(mutex_);
  rung_.reset();
  is_cancelled_ = false;
}

void Race::reach(const std::string& rung) {
  const std::lock_guard lock(mutex_);
  if (is_cancelled_) throw Cancelled{};
  rung_ = rung;
}

std::string Race::answer_progress() const {
  const std::lock_guard lock(mutex_);
  return spell({{"rung", rung_ ? json(*rung_) : json()}});
}

std::string Race::answer_cancel() {
  const std::lock_guard lock(mutex_);
  is_cancelled_ = true;
  return "{}";
}

std::string answer_choices(const Backend& backend) {
  json choices{{"types", type_names()},
               {"emulated", backend.is_emulated},
               {"default_log2length", backend.default_log2_length},
               {"max_log2length", backend.max_log2_length}};
  for (const DeviceInfo& device : backend.devices) {
    choices["devices"].push_back({{"index", device.index}, {"name", device.name}});
  }
  for (const auto& [name, idea] : backend.rungs) {
    choices["rungs"].push_back({{"name", name}, {"idea", idea}});
  }
  return spell(choices);
}

std::string answer_recorded(const std::map<std::string_view, std::string_view>& files) {
  json gpus = json::array();
  for (const auto& file : files) {
    const json gpu = json::parse(file.second);
    const json& samples = gpu.at("samples");
    if (!samples.contains("bitonic_sort")) continue;
    gpus.push_back({{"device", gpu.at("device")}, {"jobs", samples.at("bitonic_sort")}});
  }
  return spell({{"gpus", gpus}});
}

std::string answer_sort(const Backend& backend, const std::string& request, Race& race) {
  const json asked = parse_object(request);
  Options options;
  options.before_run = [&race](const std::string& rung) { race.reach(rung); };
  options.device = number_field(asked, "device", 0, backend.devices.size() - 1);
  options.variants = chosen_rungs(field(asked, "rungs"), backend.rungs);

  SortOptions settings;
  settings.length = std::size_t{1} << number_field(asked, "log2length", 0, backend.max_log2_length);
  settings.type = key_type_names[choose(field(asked, "type"), "type", type_names())].second;
  return to_json(backend.sort(options, settings));
}

std::string answer_network(const std::string& request) {
  const json asked = parse_object(request);
  const unsigned workgroup = number_field(asked, "workgroup", 1, network::max_workgroup);
  if (network::padded_length(workgroup) != workgroup) {
    refuse("\"workgroup\" must be a power of two.");
  }
  const json& line = field(asked, "keys");
  if (!line.is_string()) refuse("\"keys\" must be a string.");

  json keys = json::array();
  const TypedKeys typed = read_typed_keys(line.get<std::string>());
  for (const TypedKey& key : typed.keys) keys.push_back({{"text", key.text}, {"rank", key.rank}});
  const auto listing = network::list_network(static_cast<unsigned>(keys.size()), workgroup);
  return spell({{"keys", keys},
                {"notes", typed.remarks},
                {"counts", describe_counts(listing)},
                {"launches", launches_json(listing)}});
}

std::string error_json(const std::string& message) { return spell({{"error", message}}); }

}  // namespace hipladder::playground
