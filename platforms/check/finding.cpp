#include "finding.hpp"

#include <cstdio>

namespace hipladder::checker {
namespace {

std::string numbers_of(uint3 index) {
  return std::to_string(index.x) + ", " + std::to_string(index.y) + ", " + std::to_string(index.z);
}

std::string string_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

template <typename Item, typename Convert>
std::string json_array(const std::vector<Item>& items, Convert convert) {
  std::string json;
  for (const Item& item : items) json += (json.empty() ? "" : ",") + convert(item);
  return "[" + json + "]";
}

}  // namespace

std::string describe(const Frames& frames) {
  if (frames.empty()) return "an unknown line";
  // A helper's line says little without the calls of it, so it has two of them, and the outermost.
  std::vector<std::string> lines;
  for (const Frame& frame : frames) {
    const bool is_shown = lines.size() < 3 || &frame == &frames.back();
    if (is_shown && (lines.empty() || lines.back() != frame.text())) lines.push_back(frame.text());
  }
  std::string text = lines[0];
  for (std::size_t i = 1; i < lines.size(); ++i) text += (i == 1 ? " (from " : ", ") + lines[i];
  return lines.size() > 1 ? text + ")" : text;
}

std::string describe(uint3 index) { return "(" + numbers_of(index) + ")"; }

std::string to_text(const Event& event) {
  std::string text = event.action + " at " + describe(event.frames);
  if (!event.position) return text;
  return text + " by block " + describe(event.position->block) + ", thread " +
         describe(event.position->thread);
}

std::string to_json(const Event& event) {
  const Frame frame = event.frames.empty() ? Frame{} : event.frames.front();
  std::string json = "{\"action\":" + json_string(event.action) +
                     ",\"file\":" + string_or_null(frame.file) +
                     ",\"line\":" + std::to_string(frame.line);
  if (event.position) {
    json += ",\"block\":[" + numbers_of(event.position->block) + "],\"thread\":[" +
            numbers_of(event.position->thread) + "]";
  }
  return json + "}";
}

std::string to_text(const Finding& finding) {
  std::string text = finding.is_note ? "hipcheck: note: [" : "hipcheck: [";
  text += std::string(name_of(finding.kind)) + "] " + finding.message;
  if (!finding.kernel.empty()) text += "\n  in kernel " + finding.kernel;
  for (const Event& event : finding.events) text += "\n  " + to_text(event);
  for (const std::string& line : finding.other_lines)
    text += (&line == finding.other_lines.data() ? "\n  and also at " : ", ") + line;
  if (!finding.buffer.empty()) text += "\n  ";
  if (finding.offset) text += "byte offset " + std::to_string(*finding.offset) + " of ";
  return text + finding.buffer + "\n  " + finding.advice + "\n";
}

std::string to_json(const Finding& finding) {
  return "{\"kind\":" + json_string(name_of(finding.kind)) +
         ",\"message\":" + json_string(finding.message) +
         ",\"kernel\":" + string_or_null(finding.kernel) + ",\"events\":" +
         json_array(finding.events, [](const Event& event) { return to_json(event); }) +
         ",\"other_lines\":" + json_array(finding.other_lines, json_string) +
         ",\"buffer\":" + string_or_null(finding.buffer) +
         ",\"offset\":" + (finding.offset ? std::to_string(*finding.offset) : "null") +
         ",\"advice\":" + json_string(finding.advice) +
         (finding.is_note ? ",\"is_note\":true" : "") +
         ",\"marks\":" + json_array(finding.marks, json_string) +
         ",\"text\":" + json_string(to_text(finding)) + "}\n";
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const unsigned char byte : text) {
    char escape[8];
    std::snprintf(escape, sizeof escape, "\\u%04x", byte);
    const bool plain = byte >= ' ' && byte != '"' && byte != '\\';
    json += plain ? std::string(1, static_cast<char>(byte)) : escape;
  }
  return json + "\"";
}

}  // namespace hipladder::checker
