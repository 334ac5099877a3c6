#include "tools/hipcheck/results.hpp"

#include <fmt/format.h>

#include "common/program.hpp"

namespace hipladder::hipcheck {
namespace {

void print_profile(const Json& profile, int wave_size) {
  fmt::print("\nCounts from a model, not measurements, with {}-lane waves:\n", wave_size);
  constexpr const char* row = "{:>12} {:>14} {:>15} {:>12} {:>11}  {}\n";
  fmt::print(row, "LDS requests", "bank conflicts", "global requests", "transactions",
             "per request", "line");
  for (const Json& line : profile) {
    if (line["wave_size"] != wave_size) continue;
    const auto count = [&](const char* name) { return line[name].get<std::uint64_t>(); };
    const auto requests = static_cast<double>(count("global_requests"));
    fmt::print(row, count("shared_requests"), count("bank_conflicts"), count("global_requests"),
               count("transactions"),
               requests > 0
                   ? fmt::format("{:.1f}", static_cast<double>(count("transactions")) / requests)
                   : "-",
               fmt::format("{}:{} in {}", line["file"].get<std::string>(), count("line"),
                           line["kernel"].get<std::string>()));
  }
}

void print_text(const Verdict& verdict, const Options& options) {
  for (const Run& run : verdict.runs) {
    if (options.profile) print_profile(verdict.profile, run.wave_size);
  }
  for (const Json& finding : verdict.findings) {
    fmt::print("\n{}", finding["text"].get<std::string>());
    if (finding["wave_sizes"].size() < verdict.runs.size() && !finding["kernel"].is_null()) {
      fmt::print("  Seen only with {}-lane waves.\n", finding["wave_sizes"][0].get<int>());
    }
  }
  for (const Json& note : verdict.notes) fmt::print("\n{}", note["text"].get<std::string>());
  fmt::print("\n");
  for (const std::string& line : verdict.summary()) fmt::print("hipcheck: {}\n", line);
}

void print_object(const Json& object) {
  fmt::print("{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

Json without(Json list, std::initializer_list<const char*> members) {
  for (Json& entry : list) {
    for (const char* member : members) entry.erase(member);
  }
  return list;
}

Json to_json(const Run& run) {
  const Ending ending = run.ending;
  const Json last = run.last_words();
  Json place = last.is_null() ? last : last["ending"];
  if (!last.is_null()) place["kernel"] = last["kernel"];
  return {{"wave_size", run.wave_size},
          {"exit_code", ending.signal == 0 ? Json(ending.exit_code) : Json()},
          {"signal", ending.signal != 0 ? Json(ending.signal) : Json()},
          {"failed", !ending.succeeded()},
          {"stopped", run.was_stopped()},
          {"ended_at", place}};
}

void print_json(const Verdict& verdict, const Options& options) {
  Json object = {{"passed", verdict.passed()},
                 {"compiled", true},
                 {"verdict", verdict.summary().back()},
                 {"runs", Json::array()},
                 {"findings", without(verdict.findings, {"marks", "text"})},
                 {"notes", without(verdict.notes, {"marks", "text"})},
                 {"source_notes", verdict.source_notes},
                 {"silenced", verdict.silenced},
                 {"exceeded", verdict.exceeded},
                 {"sampled", verdict.is_sampled},
                 {"unchecked", verdict.unchecked}};
  for (const Run& run : verdict.runs) object["runs"].push_back(to_json(run));
  if (options.profile) {
    object["profile"] = {{"note", "counts from a model"},
                         {"lines", without(verdict.profile, {"accesses"})}};
  }
  print_object(object);
}

}  // namespace

void print_verdict(const Verdict& verdict, const Options& options) {
  options.json ? print_json(verdict, options) : print_text(verdict, options);
}

void print_build_failure(const BuildFailure& failure, const Options& options) {
  say(failure.diagnostics + "hipcheck: the program did not compile\n" + failure.blame("hipcheck"));
  if (options.json) {
    print_object({{"passed", false},
                  {"compiled", false},
                  {"unsupported", failure.unsupported},
                  {"diagnostics", failure.diagnostics},
                  {"runs", Json::array()},
                  {"findings", Json::array()}});
  }
}

}  // namespace hipladder::hipcheck
