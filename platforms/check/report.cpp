#include "report.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <sstream>
#include <tuple>

namespace hipladder::checker {
namespace {

struct Log {
  std::set<std::tuple<Kind, Address, Address>> sights;
  std::set<std::pair<Kind, std::string>> marks;
  std::set<Address> excused_reads;
  std::vector<Finding> waiting;
  std::size_t before_divergence = 0;  ///< How many of those that wait.
  bool launch_diverged = false;
  std::set<Kind> reported;
};

Log& the_log() { return lasting<Log>(); }

unsigned read_ignored_kinds() {
  const char* const value = std::getenv(ignore_variable);
  unsigned kinds = 0;
  for (std::string_view list = value != nullptr ? value : ""; !list.empty();) {
    const std::string name(list.substr(0, list.find(',')));
    const auto* const found = std::find(kind_names.begin(), kind_names.end(), name);
    if (found == kind_names.end()) {
      std::fprintf(stderr, "hipcheck: %s: there is no kind '%s'\n", ignore_variable, name.c_str());
    } else {
      kinds |= 1U << (found - kind_names.begin());
    }
    list.remove_prefix(std::min(name.size() + 1, list.size()));
  }
  return kinds;
}

/// Whether the line has a comment such as `// hipcheck: ignore race, unwritten`.
bool is_silenced_at(const Frame& frame, Kind kind) {
  std::string text = source_line(frame.file, frame.line);
  const std::size_t start = text.find("hipcheck:", std::min(text.find("//"), text.find("/*")));
  if (start == std::string::npos) return false;
  std::replace_if(
      text.begin(), text.end(), [](char c) { return std::strchr(",:*(.", c) != nullptr; }, ' ');
  std::istringstream words(text.substr(start + sizeof "hipcheck"));
  std::string word;
  if (!(words >> word) || word != "ignore") return false;
  while (words >> word && std::count(kind_names.begin(), kind_names.end(), word) != 0) {
    if (word == name_of(kind)) return true;
  }
  return false;
}

/// The verdict lists such lines, so that nothing is hidden from whoever reads it.
bool is_silenced(const Finding& finding) {
  for (const Event& event : finding.events) {
    if (event.frames.empty() || !is_silenced_at(event.frames.front(), finding.kind)) continue;
    emit("", "{\"silenced\":" + json_string(name_of(finding.kind)) +
                 ",\"event\":" + to_json(event) + "}\n");
    return true;
  }
  return false;
}

bool is_same_bug(const Finding& a, const Finding& b) {
  return a.kind == b.kind && std::find_first_of(a.marks.begin(), a.marks.end(), b.marks.begin(),
                                                b.marks.end()) != a.marks.end();
}

void absorb(Finding& first, const Finding& again) {
  for (const Event& event : again.events) {
    const std::string line = event.line();
    if (std::none_of(first.events.begin(), first.events.end(),
                     [&](const Event& own) { return own.line() == line; }) &&
        std::count(first.other_lines.begin(), first.other_lines.end(), line) == 0) {
      first.other_lines.push_back(line);
    }
  }
  first.marks.insert(first.marks.end(), again.marks.begin(), again.marks.end());
}

void publish(const Finding& finding) {
  if (finding.is_note) return emit(to_text(finding), to_json(finding));
  const std::set<std::string> marks(finding.marks.begin(), finding.marks.end());
  bool is_new = true;
  for (const std::string& mark : marks)
    is_new &= the_log().marks.emplace(finding.kind, mark).second;
  if (!is_new) return;
  the_log().reported.insert(finding.kind);
  emit(to_text(finding), to_json(finding));
}

bool is_excused(const Finding& finding) {
  return the_log().excused_reads.count(finding.plain_read) != 0;
}

/// A read that ran ahead of the write it races with found nothing written.
bool follows_from_a_race(const Finding& finding) {
  const std::vector<Finding>& all = the_log().waiting;
  return finding.kind == Kind::unwritten &&
         std::any_of(all.begin(), all.end(), [&](const Finding& other) {
           return other.kind == Kind::race && other.buffer == finding.buffer && !is_excused(other);
         });
}

}  // namespace

bool is_ignored(Kind kind) {
  static const unsigned kinds = read_ignored_kinds();
  return (kinds >> static_cast<int>(kind) & 1) != 0;
}

bool is_first_sight(Kind kind, Address instruction, Address other) {
  return the_log().sights.insert({kind, instruction, other}).second;
}

void report(Finding finding) {
  if (finding.kind == Kind::race || finding.kind == Kind::unwritten) {
    return report_later(std::move(finding));
  }
  if (is_ignored(finding.kind) || is_silenced(finding)) return;
  the_log().launch_diverged |= finding.kind == Kind::divergence;
  publish(finding);
}

void report_later(Finding finding) { the_log().waiting.push_back(std::move(finding)); }

void flush_reports() {
  Log& log = the_log();
  if (log.launch_diverged) {
    log.waiting.erase(log.waiting.begin() + static_cast<std::ptrdiff_t>(log.before_divergence),
                      log.waiting.end());
  }
  std::vector<Finding> bugs;
  for (const Finding& finding : log.waiting) {
    if (is_ignored(finding.kind) || is_excused(finding) || follows_from_a_race(finding) ||
        is_silenced(finding))
      continue;
    const auto same = std::find_if(bugs.begin(), bugs.end(),
                                   [&](const Finding& bug) { return is_same_bug(bug, finding); });
    same != bugs.end() ? absorb(*same, finding) : bugs.push_back(finding);
  }
  for (const Finding& bug : bugs) publish(bug);
  log.before_divergence = 0;
  log.waiting.clear();
  log.launch_diverged = false;
}

void note_threads_in_step() {
  if (!the_log().launch_diverged) the_log().before_divergence = the_log().waiting.size();
}

void excuse_read(Address instruction) { the_log().excused_reads.insert(instruction); }

bool anything_reported() { return !the_log().reported.empty(); }

bool has_reported(Kind kind) { return the_log().reported.count(kind) != 0; }

void emit(const std::string& text, const std::string& json) {
  static const int file = [] {
    const char* const path = std::getenv(report_variable);
    return path != nullptr ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666) : -1;
  }();
  if (file < 0 || write(file, json.data(), json.size()) < 0) std::fputs(text.c_str(), stderr);
}

}  // namespace hipladder::checker
