#include "tools/hipcheck/page.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <charconv>
#include <cstring>
#include <map>
#include <set>

#include "common/svg.hpp"
#include "tools/hipcheck/page_counts.hpp"

namespace hipladder::hipcheck {

std::map<std::string_view, std::string_view> page_files();

namespace {

using svg::escaped;

/// One line of source, with what stands beside it and what opens under it.
struct Line {
  std::string code;
  std::set<std::string> labels{};
  std::vector<std::string> reports{};
  std::vector<Accesses> accesses{};
  bool is_worst = false;
};

/// The files that the page lists: the program's own, and then any that the verdict names.
class Sources {
 public:
  struct File {
    std::string name;  ///< As the verdict has it.
    std::vector<Line> lines;
  };

  explicit Sources(const Options& options) {
    for (const Request::Input& input : options.build.inputs) {
      if (input.language != Request::Input::Language::none) add(input.word);
    }
  }

  const std::vector<File>& files() const { return files_; }

  /// Null if the file cannot be read, or has no such line.
  Line* line(const std::string& file, int number) {
    std::vector<Line>& lines = files_[add(file)].lines;
    return number > 0 && number <= static_cast<int>(lines.size()) ? &lines[number - 1] : nullptr;
  }

  static std::string anchor(std::size_t file, std::size_t line) {
    return fmt::format("f{}-{}", file, line);
  }

  /// As HTML, in which each FILE:LINE that is listed leads to its line.
  std::string linked(const std::string& text) const {
    std::string html;
    std::size_t done = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (at < done || (at > 0 && !contains(" (\n", text.substr(at - 1, 1)))) continue;
      for (const auto& [name, file] : numbers_) {
        if (text.compare(at, name.size() + 1, name + ":") != 0) continue;
        std::size_t line = 0;
        const char* const digits = text.data() + at + name.size() + 1;
        const char* const end = std::from_chars(digits, text.data() + text.size(), line).ptr;
        if (line == 0 || line > files_[file].lines.size()) continue;
        html += fmt::format(R"({}<a href="#{}">{}</a>)", escaped(text.substr(done, at - done)),
                            anchor(file, line), escaped({text.data() + at, end}));
        done = end - text.data();
        break;
      }
    }
    return html + escaped(text.substr(done));
  }

 private:
  std::size_t add(const std::string& name) {
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    const auto same = std::find_if(files_.begin(), files_.end(), [&](const File& file) {
      std::error_code absent;
      return std::filesystem::equivalent(file.name, name, absent);
    });
    const std::size_t number = numbers_[name] = same - files_.begin();
    if (number < files_.size()) return number;
    files_.push_back({name, {}});
    std::istringstream source(read_file(name));
    for (std::string code; std::getline(source, code);) {
      if (!code.empty() && code.back() == '\r') code.pop_back();
      files_.back().lines.push_back({code});
    }
    return number;
  }

  std::vector<File> files_;
  std::map<std::string, std::size_t> numbers_;  ///< A file may have several names.
};

std::string label(const char* style, const std::string& text) {
  return fmt::format(R"(<b class="{}">{}</b>)", style, escaped(text));
}

/// Marks its lines, and returns it as HTML. `style` is "finding" or "note".
std::string add_report(const Json& report, const char* style, const Verdict& verdict,
                       Sources& sources) {
  std::vector<Line*> lines;
  const auto mark = [&](const std::string& file, int number, const std::string& text) {
    Line* const line = sources.line(file, number);
    if (line == nullptr) return;
    line->labels.insert(label(style, text));
    if (std::count(lines.begin(), lines.end(), line) == 0) lines.push_back(line);
  };
  const std::string kind = report["kind"];
  for (const Json& event : report["events"]) {
    if (event["file"].is_null()) continue;
    mark(event["file"], event["line"],
         kind == "race" ? "race: " + event["action"].get<std::string>() : kind);
  }
  for (const std::string place : report["other_lines"]) {
    const std::size_t colon = place.rfind(':');
    if (colon != std::string::npos)
      mark(place.substr(0, colon), std::atoi(place.c_str() + colon + 1), kind);
  }

  std::string text = report["text"];
  const Json& sizes = report["wave_sizes"];
  if (sizes.size() == 1 && std::any_of(verdict.runs.begin(), verdict.runs.end(),
                                       [&](const Run& run) { return sizes[0] != run.wave_size; })) {
    text += fmt::format("  Seen only with {}-lane waves.\n", sizes[0].dump());
  }
  std::string html = fmt::format("<pre class=\"{}\">{}</pre>\n", style, sources.linked(text));
  for (Line* line : lines) line->reports.push_back(html);
  return html;
}

/// The sums over some accesses to one of the two memories.
struct Sums {
  std::uint64_t requests = 0;
  std::uint64_t count = 0;  ///< Bank conflicts or transactions, as the profile has them.
  std::uint64_t excess = 0;
  const Accesses* worst = nullptr;

  void add(const Accesses& accesses) {
    requests += accesses.requests;
    count += accesses.is_shared ? accesses.excess : accesses.cost;
    excess += accesses.excess;
    if (worst == nullptr || accesses.excess > worst->excess) worst = &accesses;
  }
  const char* unit() const { return worst->is_shared ? "bank conflict" : "transaction"; }
  /// As HTML, which a narrow margin breaks at the comma.
  std::string text() const {
    if (count == 0) return counted(count, unit());
    return fmt::format("<span>{},</span> <span>{}</span>", counted(count, unit()),
                       per_request(count, requests));
  }
};

Sums sums_of(const Line& line, bool is_shared, int wave_size) {
  Sums sums;
  for (const Accesses& accesses : line.accesses) {
    if (accesses.is_shared == is_shared && accesses.wave_size == wave_size) sums.add(accesses);
  }
  return sums;
}

/// Marks the line that wastes most of one memory, in the first run that wastes any, and says why.
std::string add_worst_line(bool is_shared, const Verdict& verdict, Sources& sources) {
  for (const Run& run : verdict.runs) {
    Sums most;
    for (const Sources::File& file : sources.files()) {
      for (const Line& line : file.lines) {
        const Sums sums = sums_of(line, is_shared, run.wave_size);
        if (sums.excess > most.excess) most = sums;
      }
    }
    if (most.worst == nullptr) continue;
    std::uint64_t total = 0;
    for (const Json& counts : verdict.profile) {
      if (counts["wave_size"] == run.wave_size)
        total += counts[is_shared ? "bank_conflicts" : "transactions"].get<std::uint64_t>();
    }
    const Accesses& worst = *most.worst;
    Line& line = *sources.line(worst.file, worst.line);
    line.is_worst = true;
    return fmt::format(
        R"(<div class="costly"><p>The worst line for {} memory is {}. On {} it has {} of the program's {}, {}.</p>)"
        "<pre>{}</pre><p>{}</p></div>\n",
        is_shared ? "shared" : "global",
        sources.linked(fmt::format("{}:{}", worst.file, worst.line)), escaped(worst.gpu),
        fmt::group_digits(most.count), counted(total, most.unit()),
        per_request(most.count, most.requests),
        escaped(line.code.substr(std::min(line.code.find_first_not_of(" \t"), line.code.size()))),
        sources.linked(explain(worst)));
  }
  return "";
}

/// Gives each line its counts, and returns what the top of the page says about them.
std::string add_counts(const Verdict& verdict, Sources& sources) {
  if (verdict.profile.empty()) return "";
  std::string gpu;
  for (const Json& counts : verdict.profile) {
    if (counts["wave_size"] == verdict.runs[0].wave_size) gpu = counts["gpu"];
    Line* const line = sources.line(counts["file"], counts["line"]);
    if (line == nullptr) continue;
    for (const Json& entry : counts["accesses"]) line->accesses.emplace_back(counts, entry);
    std::stable_sort(line->accesses.begin(), line->accesses.end(),
                     [](const Accesses& a, const Accesses& b) { return a.excess > b.excess; });
  }
  std::string worst = add_worst_line(true, verdict, sources);
  worst += add_worst_line(false, verdict, sources);
  if (worst.empty())
    worst = "<p>No line below has a bank conflict or a needless transaction.</p>\n";
  return fmt::format(
      "<h2>Counts</h2>\n{}<p>The counts beside the source are from a model{}, with {}-lane waves. "
      "A request is one load or store by a wave. Choose a shaded line to see which lanes touch "
      R"(what.</p><p><span class="key counted">has counts</span> )"
      R"(<span class="key wasteful">has bank conflicts or needless transactions</span> )"
      R"(<span class="key noted">has a note</span> <span class="key faulty">has a finding</span></p>)",
      worst, gpu.empty() ? "" : " of " + escaped(gpu), verdict.runs[0].wave_size);
}

/// The margin's own GPU comes first, and any other is folded away.
std::string details_of(const Line& line, int wave_size, const Sources& sources) {
  std::string html;
  for (const std::string& report : line.reports) html += report;
  std::map<std::string, std::string> other_gpus;
  for (const Accesses& accesses : line.accesses) {
    Sums sums;
    sums.add(accesses);
    (accesses.wave_size == wave_size ? html : other_gpus[accesses.gpu]) += fmt::format(
        "<h3>{} in {}, on {}: {}, {}</h3><p>{}</p>{}", accesses.writes ? "Writes" : "Reads",
        escaped(accesses.kernel), escaped(accesses.gpu), counted(sums.requests, "request"),
        sums.text(), sources.linked(explain(accesses)), draw(accesses));
  }
  for (const auto& [gpu, accesses] : other_gpus)
    html += fmt::format("<details><summary>On {}</summary>{}</details>", escaped(gpu), accesses);
  return html;
}

std::string row_of(const Line& line, std::size_t file, std::size_t number, int wave_size,
                   const Sources& sources) {
  std::string margin = line.is_worst ? label("worst", "worst line") : "";
  for (const std::string& one : line.labels) margin += one;
  const char* shade = line.is_worst ? "wasteful" : "counted";
  for (const bool is_shared : {true, false}) {
    const Sums sums = sums_of(line, is_shared, wave_size);
    if (sums.requests == 0) continue;
    if (sums.excess > 0) shade = "wasteful";
    margin += fmt::format("<span>{}</span>", sums.text());
  }
  if (!line.labels.empty()) shade = contains(margin, R"(class="finding")") ? "faulty" : "noted";

  const std::string anchor = Sources::anchor(file, number);
  std::string cells =
      fmt::format(R"(<span class="number">{}</span><code>{}</code>)", number, escaped(line.code));
  if (!margin.empty()) cells += fmt::format(R"(<span class="margin">{}</span>)", margin);
  if (line.reports.empty() && line.accesses.empty())
    return fmt::format("<div id=\"{}\" class=\"row\">{}</div>\n", anchor, cells);
  return fmt::format(
      "<details id=\"{}\"><summary class=\"row {}\">{}</summary><div>{}</div></details>\n", anchor,
      shade, cells, details_of(line, wave_size, sources));
}

std::string listings_of(const Sources& sources, int wave_size = 0) {
  std::string html;
  for (std::size_t file = 0; file < sources.files().size(); ++file) {
    const auto& [name, lines] = sources.files()[file];
    if (lines.empty()) continue;
    html += fmt::format("<h2>{}</h2><div class=\"listing\">\n", escaped(name));
    for (std::size_t i = 0; i < lines.size(); ++i)
      html += row_of(lines[i], file, i + 1, wave_size, sources);
    html += "</div>\n";
  }
  return html;
}

void save(const std::string& verdict, const std::string& body, const Options& options) {
  std::ofstream page(options.page);
  page << "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
       << R"(<meta name="viewport" content="width=device-width"><title>hipcheck</title>)"
       << "<style>" << page_files().at("page.css") << "</style>\n"
       << "<h1>hipcheck: " << escaped(verdict) << "</h1>\n"
       << body << "</html>\n"
       << std::flush;
  if (!page)
    throw Error(ExitCode::bad_input,
                fmt::format("cannot write {}: {}", options.page, std::strerror(errno)));
}

}  // namespace

void write_page(const Verdict& verdict, const Options& options) {
  if (options.page.empty()) return;
  Sources sources(options);
  const std::string counts = add_counts(verdict, sources);
  std::string reports;
  for (const Json& finding : verdict.findings)
    reports += add_report(finding, "finding", verdict, sources);
  if (!verdict.notes.empty()) reports += "<h2>Notes, which do not change the verdict</h2>\n";
  for (const Json& note : verdict.notes) reports += add_report(note, "note", verdict, sources);

  const Words summary = verdict.summary();
  std::string body;
  for (auto line = summary.begin(); line + 1 != summary.end(); ++line)
    body += fmt::format("<p>{}</p>\n", sources.linked(*line));
  save(summary.back(), body + reports + counts + listings_of(sources, verdict.runs[0].wave_size),
       options);
}

void write_page(const BuildFailure& failure, const Options& options) {
  if (options.page.empty()) return;
  const Sources sources(options);
  save("the program did not compile",
       fmt::format("<pre class=\"finding\">{}</pre>\n{}",
                   sources.linked(failure.diagnostics + failure.blame("hipcheck")),
                   listings_of(sources)),
       options);
}

void retract_page(const Options& options) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(options.page, absent)) return;
  save("no verdict",
       "<p>The check is still running, or it ended early. Its terminal says which.</p>\n", options);
}

}  // namespace hipladder::hipcheck
