#include "tools/hipcheck/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "platforms/check/kinds.hpp"

namespace hipladder::hipcheck {
namespace {

bool is_same_bug(const Json& a, const Json& b) {
  const Json& marks = a["marks"];
  return a["kind"] == b["kind"] &&
         std::find_first_of(marks.begin(), marks.end(), b["marks"].begin(), b["marks"].end()) !=
             marks.end();
}

void add_finding(Json finding, int wave_size, Json& findings) {
  const auto known = std::find_if(findings.begin(), findings.end(),
                                  [&](const Json& other) { return is_same_bug(finding, other); });
  if (known == findings.end()) {
    finding["wave_sizes"] = Json::array({wave_size});
    findings.push_back(finding);
  } else if ((*known)["wave_sizes"].back() != wave_size) {
    (*known)["wave_sizes"].push_back(wave_size);
  }
}

void add_run(const Run& run, Verdict& verdict) {
  for (Json record : run.records) {
    verdict.is_sampled |= record.contains("sampled");
    if (record.contains("kind")) {
      Json& list = record.erase("is_note") != 0 ? verdict.notes : verdict.findings;
      add_finding(record, run.wave_size, list);
    } else if (record.contains("transactions") && !run.is_tie_break) {
      record["wave_size"] = run.wave_size;
      verdict.profile.push_back(record);
    } else if (record.contains("silenced")) {
      const Json entry = {{"kind", record["silenced"]},
                          {"file", record["event"]["file"]},
                          {"line", record["event"]["line"]}};
      if (std::count(verdict.silenced.begin(), verdict.silenced.end(), entry) == 0)
        verdict.silenced.push_back(entry);
    }
  }
}

/// For a result that differs between two runs, unless a finding of a kind in `causes` explains it.
void add_disagreement(std::initializer_list<checker::Kind> causes, const std::string& message,
                      const std::string& advice, int wave_size, const Options& options,
                      Verdict& verdict) {
  const std::string_view kind = checker::name_of(*causes.begin());
  const auto explains = [&](const Json& finding) {
    return std::any_of(causes.begin(), causes.end(),
                       [&](auto cause) { return finding["kind"] == checker::name_of(cause); });
  };
  if (std::count(options.ignored_kinds.begin(), options.ignored_kinds.end(), kind) != 0 ||
      std::any_of(verdict.findings.begin(), verdict.findings.end(), explains)) {
    return;
  }
  verdict.findings.push_back(
      {{"kind", kind},
       {"message", message},
       {"kernel", nullptr},
       {"events", Json::array()},
       {"other_lines", Json::array()},
       {"buffer", nullptr},
       {"offset", nullptr},
       {"advice", advice},
       {"text", fmt::format("hipcheck: [{}] {}\n  {}\n", kind, message, advice)},
       {"wave_sizes", Json::array({wave_size})}});
}

/// The third run has the first's order and the second's wave size, so it differs from each in one
/// way alone.
void explain_disagreement(const Run& third, const Options& options, Verdict& verdict) {
  using checker::Kind;
  const bool passes = third.ending.succeeded();
  if (passes != verdict.runs[1].ending.succeeded()) {
    return add_disagreement(
        {Kind::order, Kind::race},
        fmt::format("a result that depends on the order of threads: the program {} when blocks, "
                    "waves and lanes run from first to last, and {} when they run in reverse",
                    passes ? "passes" : "fails", passes ? "fails" : "passes"),
        "A GPU promises no order, not even of the atomics in one wave. Look for a place that is "
        "taken from an atomic's result, a last writer that wins, or a sum of floats that is "
        "compared exactly.",
        third.wave_size, options, verdict);
  }
  const int passing = verdict.runs[passes ? 1 : 0].wave_size;
  const int failing = verdict.runs[passes ? 0 : 1].wave_size;
  add_disagreement(
      {Kind::wave_size},
      fmt::format("an assumed wave size: the program passes with {}-lane waves and fails with "
                  "{}-lane waves",
                  passing, failing),
      fmt::format("Use warpSize where the code assumes {} lanes. If it calls __ballot, keep the "
                  "result in 64 bits.",
                  passing),
      failing, options, verdict);
}

void turn_first_run_into_notes(Verdict& verdict) {
  for (Json finding : std::exchange(verdict.findings, Json::array())) {
    const bool is_its_alone = finding["wave_sizes"].back() == verdict.runs[0].wave_size;
    const std::string text = finding["text"];
    if (is_its_alone) {
      finding["text"] =
          "hipcheck: note, for a port to 64-lane waves:" + text.substr(text.find(']') + 1);
    }
    (is_its_alone ? verdict.notes : verdict.findings).push_back(finding);
  }
  verdict.runs.erase(verdict.runs.begin());
}

void apply_limit(const char* count, std::optional<std::uint64_t> limit, Verdict& verdict) {
  for (const Run& run : verdict.runs) {
    std::uint64_t total = 0;
    for (const Json& line : verdict.profile) {
      if (line["wave_size"] == run.wave_size) total += line[count].get<std::uint64_t>();
    }
    if (limit && total > *limit) {
      verdict.exceeded.push_back(
          {{"count", count}, {"wave_size", run.wave_size}, {"total", total}, {"limit", *limit}});
    }
  }
}

std::string describe(const Run& run) {
  const Ending ending = run.ending;
  const Json last = run.last_words();
  std::string text = fmt::format("with {}-lane waves the program ", run.wave_size);
  if (run.was_stopped()) {
    text += "was stopped";
  } else if (ending.signal != 0) {
    text += fmt::format("was killed by signal {} ({})", ending.signal, strsignal(ending.signal));
  } else {
    text += fmt::format("exited with {}", ending.exit_code);
  }
  if (last.is_null()) return text + (ending.is_late ? " by the timeout" : "");
  const std::string cause = last["ending"]["action"];
  const std::string place = last["text"].get<std::string>().substr(cause.size());
  text += ending.is_late ? " by the timeout" : "";
  text += (contains(text, cause) ? "" : ": " + cause) + place;
  return last["kernel"].is_null() ? text
                                  : text + ", in kernel " + last["kernel"].get<std::string>();
}

}  // namespace

std::vector<Json> read_records(const std::filesystem::path& file) {
  std::vector<Json> records;
  for (std::string line : split(read_file(file), '\n')) {
    if (!Json::accept(line)) {  // A path in it is not UTF-8.
      std::replace_if(
          line.begin(), line.end(), [](unsigned char byte) { return byte > 127; }, '?');
    }
    Json record = Json::parse(line, nullptr, false);
    if (record.is_object()) records.push_back(record);  // Or the program died while writing it.
  }
  return records;
}

Json Run::last_words() const {
  for (const Json& record : records) {
    if (record.contains("ending") && !ending.succeeded()) return record;
  }
  return nullptr;
}

bool Run::was_stopped() const {
  return ending.is_late || (!last_words().is_null() && last_words()["was_stopped"] == true);
}

bool Verdict::passed() const {
  return findings.empty() && exceeded.empty() &&
         std::all_of(runs.begin(), runs.end(),
                     [](const Run& run) { return run.ending.succeeded(); });
}

Words Verdict::summary() const {
  Words lines;
  std::string reason;
  for (const std::string& note : source_notes) lines.push_back("note: " + note);
  for (const Json& entry : silenced) {
    lines.push_back(fmt::format("note: {}:{}: a comment silences a finding of the kind {}",
                                entry["file"].get<std::string>(), entry["line"].dump(),
                                entry["kind"].get<std::string>()));
  }
  if (!findings.empty())
    reason = fmt::format("with {} finding{}", findings.size(), findings.size() == 1 ? "" : "s");
  for (const Run& run : runs) {
    if (run.ending.succeeded()) continue;
    lines.push_back(describe(run));
    if (reason.empty())
      reason = run.was_stopped() ? "as the program did not end" : "as the program itself failed";
  }
  for (const Json& entry : exceeded) {
    lines.push_back(fmt::format(
        "with {}-lane waves there are {} {}, past the limit of {}", entry["wave_size"].dump(),
        entry["total"].dump(), entry["count"] == "transactions" ? "transactions" : "bank conflicts",
        entry["limit"].dump()));
    if (reason.empty()) reason = "as its counts are too high";
  }
  const std::string sizes =
      runs.size() > 1 ? "64-lane and 32-lane" : fmt::format("{}-lane", runs[0].wave_size);
  lines.push_back(passed() ? "clean with " + sizes + " waves" : "FAILED, " + reason);
  if (!unchecked.empty())
    lines.back() += fmt::format("; not checked: {}", fmt::join(unchecked, "; "));
  return lines;
}

Verdict judge(std::vector<Run> runs, const Built& built, const Options& options) {
  Verdict verdict;
  verdict.runs = std::move(runs);
  for (const Run& run : verdict.runs) add_run(run, verdict);
  if (verdict.runs.back().is_tie_break) {
    explain_disagreement(verdict.runs.back(), options, verdict);
    verdict.runs.pop_back();
  }
  if (verdict.runs.size() > 1 && verdict.runs[0].is_only_for_notes)
    turn_first_run_into_notes(verdict);
  apply_limit("bank_conflicts", options.most_bank_conflicts, verdict);
  apply_limit("transactions", options.most_transactions, verdict);
  verdict.source_notes = built.notes;
  if ((options.most_transactions || options.most_bank_conflicts) && verdict.profile.empty() &&
      verdict.passed()) {
    verdict.unchecked.emplace_back("the limits on counts, as no kernel touched memory");
  }
  if (verdict.is_sampled) {
    verdict.unchecked.push_back(fmt::format(
        "most loads, as the run sampled {} blocks of each launch", options.sampled_blocks));
  }
  return verdict;
}

}  // namespace hipladder::hipcheck
