#include "tools/hipcheck/page.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <map>

#include "common/svg.hpp"

namespace hipladder::hipcheck {

std::map<std::string_view, std::string_view> page_files();

namespace {

using svg::escaped;

/// What stands beside one line of source, and what opens under it.
struct Margin {
  std::string kinds;
  std::uint64_t bank_conflicts = 0;
  std::uint64_t transactions = 0;
  bool has_shared = false;
  bool has_global = false;
  std::string details;
};

using Listings = std::map<std::string, std::map<int, Margin>>;

std::string anchor_of(const Listings& listings, const std::string& file, int line) {
  return fmt::format("f{}-{}", std::distance(listings.begin(), listings.find(file)), line);
}

std::string report_of(const Json& finding) {
  return fmt::format(R"(<pre class="finding">{}</pre>)", escaped(finding["text"]));
}

void add_finding(const Json& finding, Listings& listings) {
  for (const Json& event : finding["events"]) {
    if (event["file"].is_null()) continue;
    Margin& margin = listings[event["file"]][event["line"]];
    if (contains(margin.details, report_of(finding))) continue;
    margin.kinds += fmt::format("<b>{}</b> ", escaped(finding["kind"]));
    margin.details += report_of(finding);
  }
}

void add_counts(const Json& counts, bool goes_in_margin, Listings& listings) {
  Margin& margin = listings[counts["file"]][counts["line"]];
  const auto add_picture = [&](const char* memory, const char* requests, const char* costs,
                               const char* key, const std::string& figures) {
    margin.details += fmt::format(
        R"(<h3>{} memory in {}, with {} lanes</h3><p>Requests: {}. {}: {}. {}</p><div class="figures">{}</div>)",
        memory, escaped(counts["kernel"]), counts["wave_size"].dump(), counts[requests].dump(),
        *memory == 'S' ? "Bank conflicts" : "Transactions", counts[costs].dump(), key, figures);
  };
  if (!counts["worst_shared"].empty()) {
    add_picture("Shared", "shared_requests", "bank_conflicts",
                "In the worst request, each column is a bank, each row takes a cycle, and each box "
                "holds the number of a lane.",
                draw_banks(counts["worst_shared"]));
    margin.has_shared |= goes_in_margin;
  }
  if (!counts["worst_global"].empty()) {
    add_picture("Global", "global_requests", "transactions",
                "In the worst request, each square is a segment of 64 bytes that moves whole, and "
                "each box holds the number of a lane.",
                draw_segments(counts["worst_global"]));
    margin.has_global |= goes_in_margin;
  }
  if (!goes_in_margin) return;
  margin.bank_conflicts += counts["bank_conflicts"].get<std::uint64_t>();
  margin.transactions += counts["transactions"].get<std::uint64_t>();
}

std::string row(const std::string& kinds, const std::string& conflicts,
                const std::string& transactions, const std::string& number,
                const std::string& code) {
  return fmt::format("<span>{}</span><span>{}</span><span>{}</span><span>{}</span><code>{}</code>",
                     kinds, conflicts, transactions, number, code);
}

std::string listing_of(const std::string& file, const Listings& listings) {
  const std::map<int, Margin>& margins = listings.at(file);
  std::string html =
      fmt::format(R"(<h2>{}</h2><div class="listing"><div class="row head">{}</div>)",
                  escaped(file), row("finding", "conflicts", "transactions", "line", ""));
  std::istringstream source(read_file(file));
  int number = 0;
  for (std::string code; std::getline(source, code);) {
    const auto found = margins.find(++number);
    if (!code.empty() && code.back() == '\r') code.pop_back();
    const Margin margin = found != margins.end() ? found->second : Margin();
    const std::string cells =
        row(margin.kinds, margin.has_shared ? fmt::to_string(margin.bank_conflicts) : "",
            margin.has_global ? fmt::to_string(margin.transactions) : "", fmt::to_string(number),
            escaped(code));
    html +=
        margin.details.empty()
            ? fmt::format("<div class=\"row\">{}</div>\n", cells)
            : fmt::format(
                  "<details id=\"{}\"><summary class=\"row\">{}</summary><div>{}</div></details>\n",
                  anchor_of(listings, file, number), cells, margin.details);
  }
  return html + "</div>\n";
}

}  // namespace

void write_page(const Verdict& verdict, const Options& options) {
  const int wave_size = verdict.runs[0].wave_size;
  Listings listings;
  for (const Json& finding : verdict.findings) add_finding(finding, listings);
  for (const Json& counts : verdict.profile)
    add_counts(counts, counts["wave_size"] == wave_size, listings);
  for (const Request::Input& input : options.build.inputs) {
    const auto is_this = [&](const auto& listing) {
      std::error_code absent;
      return std::filesystem::equivalent(listing.first, input.word, absent);
    };
    if (input.language != Request::Input::Language::none &&
        std::none_of(listings.begin(), listings.end(), is_this))
      listings[input.word];
  }

  Words summary = verdict.summary();
  std::string body = fmt::format("<h1>hipcheck: {}</h1>\n", escaped(summary.back()));
  summary.pop_back();
  for (const std::string& line : summary) body += fmt::format("<p>{}</p>\n", escaped(line));
  for (const Json& finding : verdict.findings) {
    body += report_of(finding);
    if (finding["events"].empty() || finding["events"].back()["file"].is_null()) continue;
    const Json& event = finding["events"].back();
    body += fmt::format("<p><a href=\"#{}\">Go to line {}</a></p>\n",
                        anchor_of(listings, event["file"], event["line"]), event["line"].dump());
  }
  body += fmt::format(
      "<p>The margin has counts from a model, with {}-lane waves. Choose a shaded line to see "
      "which lanes touch what.</p>\n",
      wave_size);
  for (const auto& [file, margins] : listings) body += listing_of(file, listings);

  std::ofstream page(options.page);
  page << "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
       << R"(<meta name="viewport" content="width=device-width"><title>hipcheck</title>)"
       << "<style>" << page_files().at("page.css") << "</style>\n"
       << body << "</html>\n"
       << std::flush;
  if (!page)
    throw Error(ExitCode::bad_input,
                fmt::format("cannot write {}: {}", options.page, std::strerror(errno)));
}

}  // namespace hipladder::hipcheck
