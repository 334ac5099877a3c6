// The elements of a picture. A `style` is a list of attributes, and all words are escaped here.
#pragma once

#include <fmt/format.h>

namespace hipladder::svg {

using std::string, std::string_view;

/// `words` as the text of an element or of an attribute, in SVG or in HTML.
inline string escaped(const string& words) {
  string markup;
  for (const char letter : words) {
    const bool is_special = letter == '<' || letter == '>' || letter == '&' || letter == '"';
    markup += is_special ? fmt::format("&#{};", int{letter}) : string(1, letter);
  }
  return markup;
}

inline string text(double x, double y, string_view anchor, string_view words, double size = 14) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.0f}" text-anchor="{}">{}</text>)",
                     x, y, size, anchor, escaped(string(words)));
}

inline string line(double x1, double y1, double x2, double y2, string_view style = "") {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" {}/>\n", x1, y1, x2, y2, style);
}

inline string circle(double x, double y, double radius, string_view style = "") {
  return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)", x, y, radius, style);
}

inline string rect(double x, double y, double width, double height, string_view fill) {
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", x,
                     y, width, height, fill);
}

inline string picture(double width, double height, const string& title, string_view body,
                      string_view style = "") {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                     "viewBox=\"0 0 {0} {1}\" {2}>\n<title>{3}</title>\n{4}</svg>\n",
                     width, height, style, escaped(title), body);
}

}  // namespace hipladder::svg
