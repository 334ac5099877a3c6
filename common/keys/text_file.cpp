#include "common/keys/text_file.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <cmath>
#include <regex>
#include <utility>

#include "common/keys/text_numbers.hpp"

namespace hipladder::text {
namespace {

using std::isgraph, std::regex, std::size_t, std::string_view;
constexpr size_t npos = string_view::npos;
constexpr size_t most_titles = 20;

/// Pasted text has no-break and thin spaces, and joined files have byte-order marks inside.
string_view trim(string_view text) {
  if (text.empty() || (isgraph(text[0] & 0xff) && isgraph(text.back() & 0xff))) return text;
  for (size_t size = 0; std::exchange(size, text.size()) != text.size();) {
    for (string_view space : {" ", "\t", "\u00a0", "\u2007", "\u2009", "\u202f", "\ufeff"}) {
      consume(text, space);
      const size_t kept = text.size() - std::min(space.size(), text.size());
      if (text.substr(kept) == space) text = text.substr(0, kept);
    }
  }
  return text;
}

size_t find_cell_end(string_view text, string_view delimiters, size_t at = 0) {
  for (; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (!is_digit(text[at]) && delimiters.find(text[at]) != npos) break;
  }
  return at;
}

Span take_line(Span& rest) {
  const Span line{rest.line++, rest.text.substr(0, find_cell_end(rest.text, ""))};
  rest.text.remove_prefix(line.text.size());
  if (!consume(rest.text, "\r\n") && !rest.text.empty()) rest.text.remove_prefix(1);
  return line;
}

/// Quotes count only if they enclose the whole cell, so that a stray one cannot swallow rows.
string_view take_cell(string_view& text, string_view delimiters, string_view quotes = "\"") {
  size_t end = find_cell_end(text, delimiters);
  string_view cell = trim(text.substr(0, end));
  if (!cell.empty() && quotes.find(cell[0]) != npos) {
    const size_t start = text.find(cell[0]) + 1;
    size_t close = text.find(cell[0], start);
    while (close != npos && text.substr(close, 2) == "\"\"") close = text.find('"', close + 2);
    const size_t quoted_end = find_cell_end(text, delimiters, close);
    if (close != npos && trim(text.substr(close, quoted_end - close)).size() == 1) {
      cell = trim(text.substr(start, close - start));
      end = quoted_end;
    }
  }
  text.remove_prefix(end);
  return cell;
}

/// Looks only at the start of a long text, because std::regex takes stack for every character.
bool matches(string_view text, const regex& pattern) {
  return std::regex_match(std::string(text.substr(0, 100)), pattern);
}

/// A spreadsheet's #DIV/0!, #N/A, #NV or ##### starts like a comment, but stands for a key.
bool is_comment(string_view text) {
  static const regex error(
      R"(#[^\sa-z]+([!?]|/[^a-z]).*|#(#{1,28}|#{99}|[A-Z_]{2,})([\s,;][^A-Za-z]*)?)");
  return text.substr(0, 1) == "#" && !matches(text, error);
}

/// Whether `text` may be a header's, as col1 may, and is no missing or damaged key.
bool is_name(string_view text) {
  static const regex absent("<?n[/.]?a[.>]?|null|none|missing|err:.*|[-?=]{0,2}|–|—", regex::icase);
  static const regex amount(
      R"(([^A-Za-z\xc3-\xd7\xe3-\xed]*)"                                // After no letter,
      R"(|([A-Z]+\$|[A-Z]{3}|R[sMp]?|[Kk]r|Fr|usd|eur|gbp|zł)[-. ]*))"  // or after a currency,
      R"((\d|\xef\xbc[\x90-\x99]|\xd9[\xa0-\xa9]).*)");                 // a digit, also a wide one.
  if (is_number(text) || matches(text, absent) || matches(text, amount)) return false;
  return text[0] != '#' || is_comment(text);
}

/// The fields of a list, where any run of delimiters is one. Only `""` gives an empty field.
Fields fields_of(Span body, string_view delimiters = " \t\f\v,;]") {
  return [=](const auto& visit) {
    for (Span rest = body; !rest.text.empty();) {
      auto [line, text] = take_line(rest);
      const size_t hash = text.find('#');
      const bool starts_word = hash == 0 || (hash != npos && !isgraph(text[hash - 1] & 0xff));
      if (starts_word && is_comment(text.substr(hash))) text = text.substr(0, hash);
      while (!(text = trim(text)).empty()) {
        const bool is_gap = text[0] == '[' || delimiters.find(text[0]) != npos;
        if (!is_gap) visit({line, take_cell(text, delimiters, "\"'")});
        if (!text.empty()) text.remove_prefix(1);
      }
    }
  };
}

size_t count_fields(Span line, bool (*test)(string_view) = nullptr) {
  size_t count = 0;
  fields_of(line)([&](Span field) { count += !test || test(field.text) ? 1 : 0; });
  return count;
}

struct Row : Span {
  Span from_here;  ///< The rest of the file.
  std::vector<string_view> cells;
  size_t filled = 0, first_filled = 0;
  size_t count(string_view name) const { return std::count(cells.begin(), cells.end(), name); }
};
using Rows = std::vector<Row>;

Row take_row(Span& rest, string_view delimiter) {
  Row row{rest, rest, {}};
  string_view after = rest.text;
  do {
    const string_view cell = take_cell(after, delimiter);
    if (!cell.empty() && row.filled++ == 0) row.first_filled = row.cells.size();
    if (!cell.empty() || delimiter != " ") row.cells.push_back(cell);
  } while (consume(after, delimiter));
  row.text = trim(rest.text.substr(0, rest.text.size() - after.size()));
  while (!rest.text.empty() && rest.text.size() >= after.size()) take_line(rest);
  return row;
}

/// The first rows, cut at the delimiter that parts the most. Any text has spaces, so they are last.
std::pair<Rows, string_view> first_rows(Span text, string_view name = "") {
  if (name.empty()) text.text = text.text.substr(0, 1 << 20);  // A list may be one huge line.
  std::pair<Rows, string_view> best;
  size_t most_parted = 0;
  for (const string_view delimiter : {"\t", ";", ",", " "}) {
    Rows rows;
    size_t parted = 0;
    for (Span rest = text; rows.size() <= most_titles && !rest.text.empty();) {
      const Row row = take_row(rest, delimiter);
      if (row.filled > 0) rows.push_back(row);
      if (row.cells.size() < 2 || row.text.substr(0, 2) == "# ") continue;
      parted += is_name(name) && row.count(name) > 0 ? most_titles : 1;
    }
    const bool is_one_column = !name.empty() && (rows.empty() || rows.back().filled < 2);
    if (delimiter == " " && (most_parted > 0 || is_one_column)) break;
    if (delimiter == "\t" || parted > most_parted) best = {rows, delimiter};
    most_parted = std::max(most_parted, parted);
  }
  return best;
}

/// pandas names columns 0, 1, 2, after an empty corner if the rows have an index.
bool is_pandas_header(const Row& row) {
  static const regex names(R"(("",|[,;])?0([,;\t]1([,;\t]2([,;\t]3.*)?)?)?)");
  return row.cells.size() > 1 && matches(row.text, names);
}

/// Moves `body` past its comments and titles. Gives the last title, or else the last comment.
Span skip_header(Span& body, Notes& notes) {
  Span header, rest = body;
  for (size_t titles = 0; titles < most_titles && !rest.text.empty();) {
    const Span line{rest.line, trim(take_line(rest).text).substr(0, 100000)};
    if (count_fields(line) > 0 && line.text != R"("")") {
      // Only on the first line is "Prices 2024" likelier than "about 35".
      const size_t names = is_name(line.text) ? count_fields(line, is_name) : 0;
      const size_t most_numbers = titles++ == 0 && line.text.find('[') == npos ? names : 0;
      const bool is_last = rest.text.find_first_not_of(" \t\r\n") == npos;
      if (names == 0 || count_fields(line, is_number) > most_numbers || is_last) break;
    } else if (titles > 0 || !is_comment(line.text)) {
      continue;
    }
    header = line;
    body = rest;
    if (titles > 0 || notes.size() < 3) notes.push_back(about(line, "is skipped"));
  }
  return header;
}

/// Read as a list, a table would mix ids with prices.
void refuse_table(Span header, const Rows& rows, string_view delimiter) {
  constexpr auto advice = "heads a table of several columns; give one with --column, or delete it";
  static const regex r_index(R"("[^"]+"[\s,;]+[^\s,;"][^"]*|\[\d+,?\]\s+[^\s\[\],;].*)");
  if (rows.size() > 1 && is_pandas_header(rows[0])) refuse(rows[0], advice);
  auto row = std::find_if(rows.begin(), rows.end(), [](Span at) { return count_fields(at) > 1; });
  if (row == rows.end()) return;
  Span words = header;
  const bool is_commented = consume(words.text, "#"), has_more = rows.size() > 1;
  const size_t names = take_row(words, delimiter).cells.size(), cells = row->cells.size();
  // Between spaces a name may be several words, and R gives its first column none.
  const size_t unnamed = header.line > 0 && has_more && is_number(row->cells[0]) ? 1 : 0;
  const size_t fewest = delimiter == "," || delimiter == ";" || cells < 2 ? 2 : cells - unnamed;
  refuse_if(is_commented ? has_more && names == cells : names >= fewest, header, advice);
  if (matches(row->text, r_index)) refuse(*row, "starts with an index; delete it or give --column");
}

/// Refuses a text whose first `pieces` with a `separator` inside could each be one `number`.
void refuse_separator(const Fields& pieces, char separator, const std::string& number) {
  const regex pattern("([-+]|\u2212)?(" + number + R"()([eE][-+]?\d+)?,?)");
  Span first;
  size_t found = 0, numbers = 0;
  pieces([&](Span piece) {
    if (found > 999 || piece.text.substr(0, piece.text.size() - 1).find(separator) == npos) return;
    if (found++ == 0) first = piece;
    if (matches(piece.text, pattern)) ++numbers;
  });
  if (found > 0 && numbers == found) refuse_as_ambiguous(first, separator);
}

/// An empty cell moves later keys up a place, unless it is a margin that the row above has too.
void refuse_empty_cells(Span rest, string_view delimiter) {
  const char* const keys_end = rest.text.data() + (rest.text.find_last_not_of(" \t\r\n,;") + 1);
  for (Row row, above; rest.text.data() < keys_end; above = row) {
    row = take_row(rest, delimiter);
    const bool is_alike = row.cells.size() > 1 && row.cells.size() == above.cells.size();
    if (is_alike && above.filled < row.filled) refuse_as_no_number({above.line, ""});
    for (size_t key = 0; key < (is_alike ? above.filled : row.filled); ++key) {
      const size_t place = (is_alike ? above : row).first_filled + key;
      if (row.cells[place].empty()) refuse_as_no_number({row.line, ""});
    }
  }
}

bool is_total(string_view label) {
  static constexpr string_view words[] = {
      "total",   "totals", "subtotal", "sub-total", "grand total", "sum",
      "average", "avg",    "mean",     "median",    "totale",      "suma",
      "summe",   "somme",  "gesamt",   "Итого",     "合计",        "合計"};
  label = label.substr(0, label.find_last_not_of(':') + 1);
  return std::any_of(std::begin(words), std::end(words), [&](string_view word) {
    return word.size() == label.size() && strncasecmp(word.data(), label.data(), word.size()) == 0;
  });
}

/// One column of the rows in `body`, which must all have `width` cells.
Fields column_of(Span body, string_view delimiter, size_t width, size_t place, bool keeps_places) {
  return [=](const auto& visit) {
    double sum = 0, count = 0, key = 0;
    for (Span rest = body, empty_row; !rest.text.empty();) {
      const Row row = take_row(rest, delimiter);
      const size_t cells = row.cells.size();
      if (row.filled == 0 && !row.text.empty() && (keeps_places || width == 1)) empty_row = row;
      if (row.filled == 0 || (is_comment(row.text) && (cells != width || width == 1))) continue;
      refuse_if(empty_row.line > 0, empty_row, "is empty");
      if (cells != width) refuse(row, fmt::format("has {} cells, not {}", cells, width));
      refuse_if(row.text.substr(0, 2) == "# ", row, "is ambiguous: a row or a comment");
      // "Total Recall", or a last row with no label, is a total only if it is the sum or the mean.
      parse_number(row.cells[place], key);
      const bool adds_up =
          count > 1 && std::min(std::abs(key - sum), std::abs(key - sum / count)) < 0.01;
      const bool is_bare_end = row.cells[0].empty() && rest.text.empty();
      const bool is_sum = adds_up && (is_bare_end || count_fields(row, is_total) > 0);
      refuse_if(is_sum || is_total(row.cells[row.first_filled]), row, "is a total; delete it");
      sum += key, ++count;
      visit({row.line, row.cells[place]});
    }
  };
}

/// Whether a table's `top` row holds names, for a column that is given by its position.
bool is_header(const Row& top, const Row& next, size_t place) {
  if (place >= top.cells.size()) refuse(top, fmt::format("has no cell in column {}", place + 1));
  if (!is_number(top.cells[place])) return is_name(top.cells[place]) && !is_number(top.cells[0]);
  if (is_pandas_header(top) && top.cells[0].empty()) return true;
  static const regex year(R"((19|20)\d\d)");
  const bool is_over_year = place < next.cells.size() && matches(next.cells[place], year);
  if (!is_pandas_header(top) && (!matches(top.cells[place], year) || is_over_year)) return false;
  refuse(top, "is ambiguous: names or keys; delete it if names, or else put names above it");
}

/// The row that has `name`. numpy's commented header, and R's single name, pass for titles.
Rows::iterator find_name(Rows& rows, Rows::iterator top, string_view name, string_view delimiter) {
  const auto first = top > rows.begin() && top->count(name) == 0 ? top - 1 : top;
  Span above = first->from_here;
  if (first < top && consume(above.text, "#")) *first = take_row(above, delimiter);
  for (auto row = first; row < (is_integer(name) ? top + 1 : rows.end()); ++row) {
    if (row->count(name) > 1) refuse({row->line, name}, "names several columns; give a position");
    if (row->count(name) > 0) return row;
  }
  refuse_as_unnamed(name, top->line, top->cells);
}

Fields find_column(Span text, const ReadOptions& options, Notes& notes) {
  const std::string name = options.column.value_or("");
  auto [rows, delimiter] = first_rows(text, name);
  if (rows.empty()) return fields_of(text);
  auto top = std::find_if_not(rows.begin(), rows.end() - 1, [usual = rows.back().filled](Row& row) {
    const bool is_title = row.filled == 1 && usual > 1 && is_name(row.cells[0]);
    return is_title || row.text.find("# ") == 0 || (is_comment(row.text) && row.filled != usual);
  });
  // A number well past the last column is a name, as 2024 is.
  const size_t position = is_integer(name) ? std::strtoull(name.c_str(), nullptr, 10) : 0;
  const bool is_named = position == 0 || position > std::max<size_t>(top->cells.size(), 9);
  if (is_named) top = find_name(rows, top, name, delimiter);
  // R has no name for its row names, and some programs end each row with a delimiter.
  const Row& next = *std::min(top + 1, rows.end() - 1);
  std::vector<string_view>& names = top->cells;
  const bool has_row_name = next.text[0] == '"' && (delimiter == " " || delimiter == "\t");
  if (next.cells.size() == names.size() + 1 && (has_row_name || next.cells.back().empty())) {
    names.emplace(has_row_name ? names.begin() : names.end());
  }
  const size_t named = std::find(names.begin(), names.end(), name) - names.begin();
  const size_t place = is_named ? named : position - 1;
  const bool is_headed = is_named || is_header(*top, next, place);
  refuse_if(named < names.size() && named != place && (is_headed || (named > 1 && names[1] == "1")),
            {top->line, name}, "is ambiguous: one column's name, and another's position");
  for (auto row = rows.begin(); row < top + (is_headed && !is_named); ++row) {
    const bool is_title = is_headed || row->text[0] == '#' || (place > 0 && is_number(names[0]));
    refuse_if(!is_title, *row, "is ambiguous: a title, or a row that lacks cells");
    notes.push_back(about(*row, "is skipped"));
  }
  if (is_headed) take_row(top->from_here, delimiter);
  return column_of(top->from_here, delimiter, names.size(), place, options.keeps_places);
}

/// Gives a message on the first key that has no exponent, and loses a digit before its point.
template <typename Key>
std::string parse_keys(const Fields& fields, string_view type, std::vector<Key>& keys) {
  std::string rounding;
  fields([&](Span field) {
    const NumberFault fault = parse_number(field.text, keys.emplace_back());
    refuse_if(fault == NumberFault::not_whole, field, "is not a whole number");
    if (fault != NumberFault::none) refuse(field, fmt::format("is out of range for {}", type));
    const double key = std::is_integral_v<Key> ? 0 : static_cast<double>(keys.back());
    if (std::abs(key) < std::ldexp(1, std::numeric_limits<Key>::digits)) return;
    if (!rounding.empty() || field.text.find_first_of("eEnN") != npos) return;  // 1e30, inf, nan
    string_view digits = field.text.substr(field.text.find_first_of("123456789"));
    if (take_digits(digits) == fmt::format("{:.0f}", std::abs(key))) return;
    rounding = about(field, fmt::format("rounds to {:.0f} in {}", key, type));
  });
  return rounding;
}

/// What has to be known of the keys before they are allocated.
struct Survey {
  size_t count = 0, lines = 0, last_line = 0;
  bool fits_i64 = true, fits_u64 = true, has_whole = false, has_trailing_zero = false;

  void add(Span field) {
    ++count;
    if (std::exchange(last_line, field.line) != field.line) ++lines;
    const bool is_whole = is_integer(field.text);
    if (!is_whole && !is_number(field.text)) refuse_as_no_number(field);
    has_whole |= is_whole;
    has_trailing_zero |= field.text.back() == '0' && field.text.find('.') != npos;
    if (is_whole && field.text.size() < 19 && is_digit(field.text[0])) return;  // It fits both.
    std::int64_t i64 = 0;
    std::uint64_t u64 = 0;
    fits_i64 = fits_i64 && is_whole && parse_number(field.text, i64) == NumberFault::none;
    fits_u64 = fits_u64 && is_whole && parse_number(field.text, u64) == NumberFault::none;
  }
};

}  // namespace

Fields find_list(Span body, const ReadOptions& options, Notes& notes) {
  const Span header = skip_header(body, notes);
  const auto [rows, delimiter] = first_rows(body);
  refuse_table(header, rows, delimiter);
  if (options.keeps_places) refuse_empty_cells(body, delimiter);
  static const regex three_digit_keys(R"(\s*[1-9]\d\d([, ][1-9]\d\d)+\s*)");
  if (matches(trim(body.text), three_digit_keys)) return fields_of(body);
  auto commas = R"((\d{1,3}(,\d{3})+|\d\d?(,\d\d)+,\d{3})(\.\d+)?|(\d+|[\d.]+\.\d{3}),\d+)";
  auto spaces = R"([1-9]\d{0,2}( \d{3}){1,6}(\.\d+)?)";
  if (body.text.find(',') != npos) refuse_separator(fields_of(body, " \t;"), ',', commas);
  if (body.text.find(' ') != npos) refuse_separator(fields_of(body, ",\t;"), ' ', spaces);
  return fields_of(body);
}

KeySource open(InputFile& file, const ReadOptions& options) {
  const auto text = std::make_shared<std::string>(file.read_utf8());
  Notes notes;
  const Fields fields = (options.column ? find_column : find_list)({1, *text}, options, notes);
  Survey keys;
  fields([&](Span field) { keys.add(field); });
  if (keys.lines > 1 && keys.count > keys.lines)
    notes.emplace_back("lines hold several keys, read as one list");

  // Beside 950, a program prints 1.2 and not 1.200. Semicolons go with the decimal comma.
  if (options.type != KeyType::f32 && options.type != KeyType::f64 &&
      ((keys.has_whole && keys.has_trailing_zero) || first_rows({1, *text}).second == ";")) {
    refuse_separator(fields, '.', R"([1-9]\d{0,2}\.\d{3}(?!e|E))");
  }
  const KeyType widest = keys.fits_u64 ? KeyType::u64 : KeyType::f64;
  const KeyType type = options.type.value_or(keys.fits_i64 ? KeyType::i64 : widest);
  auto read = [=, &file, viewed_by_fields = text](Part all) mutable {
    Keys array = no_keys(type);
    std::visit([&](auto& typed) { typed.reserve(all.count); }, array);
    const std::string rounded =
        std::visit([&](auto& typed) { return parse_keys(fields, name_of(type), typed); }, array);
    if (!rounded.empty() && !options.type) throw BadContent(rounded + "; --type f64 accepts that");
    if (!rounded.empty()) notes.push_back(rounded);
    for (const std::string& note : notes) options.note(file.name() + ": " + note);
    return array;
  };
  return {type, {keys.count}, keys.count, read};
}

}  // namespace hipladder::text
