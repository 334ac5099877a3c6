#include "common/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "common/memory_need.hpp"
#include "common/program.hpp"

namespace hipladder {
namespace {

constexpr const char* row_format = "{:<18} {:>8} {:>12} {:>17} {:>9} {:>11}  {}\n";

/// There, barriers and shuffles cost so much that a ladder may run backwards.
bool is_emulated(const DeviceInfo& device) {
  return device.platform == "cpu" || device.platform == "hip-cpu";
}

std::string describe_time(double milliseconds) {
  if (milliseconds < 1) return fmt::format("{:.1f} us", milliseconds * 1000);
  if (milliseconds < 1000) return fmt::format("{:.2f} ms", milliseconds);
  return fmt::format("{:.2f} s", milliseconds / 1000);
}

std::string describe_throughput(const Problem& problem, const Measurement& row) {
  if (!row.figure)
    return describe_rate(problem.work / row.milliseconds * 1000, problem.unit + "/s");
  const auto& [value, unit] = *row.figure;
  const bool is_rate = unit.rfind("/s") == unit.size() - 2;
  return is_rate ? describe_rate(value, unit) : fmt::format("{:.1f} {}", value, unit);
}

std::string describe_speed_up(const Measurement& first, const Measurement& row) {
  if (!first.figure || !row.figure) {
    return fmt::format("{:.2f}x", first.milliseconds / row.milliseconds);
  }
  const bool compares = row.figure->unit == first.figure->unit && first.figure->value > 0;
  return compares ? fmt::format("{:.2f}x", row.figure->value / first.figure->value) : "-";
}

std::string table_row(const Report& report, const Measurement& row, const std::string& label) {
  const char* const verdict = row.failure ? "WRONG" : "ok";
  const bool is_timed = row.milliseconds > 0;
  return fmt::format(row_format, label, row.launches ? std::to_string(*row.launches) : "-",
                     describe_time(row.milliseconds),
                     is_timed ? describe_throughput(report.problem, row) : "-",
                     is_timed ? describe_speed_up(report.variants.front(), row) : "-",
                     row.scratch_bytes > 0 ? describe_bytes(row.scratch_bytes) : "none",
                     report.copy && &row == &*report.copy ? "-" : verdict);
}

void add_figure(nlohmann::ordered_json& json, const Measurement& row) {
  if (!row.figure) return;
  json["value"] = row.figure->value;
  json["unit"] = row.figure->unit;
}

nlohmann::ordered_json json_row(const Measurement& row) {
  nlohmann::ordered_json json{
      {"name", row.name},       {"launches", nullptr}, {"milliseconds", row.milliseconds},
      {"passed", !row.failure}, {"runs", row.runs},    {"scratch_bytes", row.scratch_bytes}};
  if (row.launches) json["launches"] = *row.launches;
  if (!row.bytes_sent.empty()) json["bytes_sent"] = row.bytes_sent;
  if (row.failure) json["failure"] = *row.failure;
  add_figure(json, row);
  return json;
}

}  // namespace

std::string describe_rate(double per_second, const std::string& unit) {
  constexpr std::array prefixes{"", "k", "M", "G", "T"};
  std::size_t prefix = 0;
  for (; per_second >= 1000 && prefix + 1 < prefixes.size(); ++prefix) per_second /= 1000;
  return fmt::format("{:.1f} {}{}", per_second, prefixes[prefix], unit);
}

bool Report::passed() const {
  return std::none_of(variants.begin(), variants.end(),
                      [](const Measurement& row) { return row.failure.has_value(); });
}

std::string to_table(const Report& report) {
  std::string text =
      fmt::format("{}: {}\n{} device {}\n\n", report.sample, report.problem.description,
                  report.device.platform, describe_devices({report.device}));
  text += fmt::format(row_format, "variant", "launches", "median", "throughput", "speed-up",
                      "scratch", "verdict");
  for (const Measurement& row : report.variants) text += table_row(report, row, row.name);
  if (report.host) text += table_row(report, *report.host, report.host->name + " (host)");
  if (report.copy) text += table_row(report, *report.copy, "(a device copy)");

  text += '\n';
  if (is_emulated(report.device)) {
    text += "On the CPU these times rank nothing; the lessons (docs/course.md) have a GPU's.\n";
  }
  for (const Measurement& row : report.variants) {
    if (row.failure) text += fmt::format("{}: {}\n", row.name, *row.failure);
  }
  return text + (report.passed() ? "PASSED!\n" : "FAILED\n");
}

std::string to_json(const Report& report) {
  nlohmann::ordered_json json{{"sample", report.sample},
                              {"platform", report.device.platform},
                              {"device", report.device.name},
                              {"device_index", report.device.index},
                              {"architecture", report.device.architecture},
                              {"wave_size", report.device.wave_size}};
  for (const Fact& fact : report.facts) {
    std::visit([&](const auto& value) { json[fact.first] = value; }, fact.second);
  }
  json["passed"] = report.passed();
  json["variants"] = nlohmann::ordered_json::array();
  for (const Measurement& row : report.variants) json["variants"].push_back(json_row(row));
  if (report.host) json["host"] = json_row(*report.host);
  if (report.copy) {
    json["copy"] = {{"milliseconds", report.copy->milliseconds}, {"runs", report.copy->runs}};
    add_figure(json["copy"], *report.copy);
  }
  // A file name need not be UTF-8, and JSON must.
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

ExitCode print_report(const Report& report, bool is_json) {
  if (is_json) say(report.notes);
  const std::string text = is_json ? to_json(report) : report.notes + to_table(report);
  report.output_took_stdout ? say(text) : fmt::print("{}", text);
  return report.passed() ? ExitCode::passed : ExitCode::wrong_result;
}

ExitCode print_devices(const std::vector<DeviceInfo>& devices) {
  fmt::print("{}\n", describe_devices(devices));
  return ExitCode::passed;
}

}  // namespace hipladder
