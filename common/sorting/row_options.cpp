#include "common/sorting/row_options.hpp"

#include <fmt/format.h>

#include <vector>

#include "common/keys/output_file.hpp"
#include "platforms/host/error.hpp"
#include "platforms/host/overwriting.hpp"
#include "verify/row_reference.hpp"

namespace hipladder {
namespace {

using Shape = std::vector<std::size_t>;

/// The other side of a rectangle of `keys`, one side of which `flag` gives.
std::size_t divide(std::size_t keys, std::size_t side, const char* flag) {
  if (side == 0 ? keys != 0 : keys % side != 0) {
    refuse(fmt::format("{} {} does not divide the {} keys evenly", flag, side, keys));
  }
  return side == 0 ? 0 : keys / side;
}

/// A flat list is one row, unless a flag cuts it.
Shape cut(const RowOptions& options, std::size_t keys) {
  const auto rows = options.rows;
  const auto length = options.row_length;
  if (rows && length) {
    if (*rows * *length == keys) return {*rows, *length};
    refuse(fmt::format("--rows {} times --row-length {} is {} keys, but there are {}; drop one",
                       *rows, *length, *rows * *length, keys));
  }
  if (length) return {divide(keys, *length, "--row-length"), *length};
  return {rows.value_or(1), divide(keys, rows.value_or(1), "--rows")};
}

Shape shape_of(const RowOptions& options) {
  const Shape& sides = options.keys.shape;
  if (sides.size() < 2) return cut(options, options.keys.count);
  if (sides.size() > 2) {
    refuse(fmt::format("{} has {} dimensions, and rows of keys have 1 or 2; reshape it",
                       options.source(), sides.size()));
  }
  const bool has_other_rows = options.rows.value_or(sides[0]) != sides[0];
  if (has_other_rows || options.row_length.value_or(sides[1]) != sides[1]) {
    refuse(fmt::format("{} is {} x {}, but {} asks for another shape; drop the flag",
                       options.source(), sides[0], sides[1],
                       has_other_rows ? "--rows" : "--row-length"));
  }
  return sides;
}

/// Such as "the top 8 of 64 rows of 256 u32 keys".
std::string describe_job(const RowOptions& options) {
  const Shape& shape = options.keys.shape;
  return fmt::format("{}{} row{} of {}", options.k ? fmt::format("the top {} of ", *options.k) : "",
                     shape[0], shape[0] == 1 ? "" : "s",
                     describe_keys(shape[1], options.keys.type));
}

}  // namespace

void RowOptions::add_flags(CommandLine& line) {
  SortOptions::add_flags(line, "--rows times --row-length");
  line.add_number("--rows", rows, 0, max_length,
                  "The number of rows (default: 64; with -n or a flat file, 1)");
  line.add_number("--row-length", row_length, 0, max_length,
                  "The keys in each row (default: 256; with -n or a file, what they leave)");
  line.add_text("--indices", "FILE", indices,
                "Write each key's place in its input row here, as i64; - is standard output");
}

void RowOptions::open(const Options& options) {
  if (indices) {
    check_output(*indices);
    if (input) refuse_to_overwrite(*input, "--indices", *indices);
    if (output && OutputFile::is_same(*output, *indices)) {
      refuse("--output and --indices both lead to " + *indices + "; give each a file of its own");
    }
  }
  if (!input && !length) {
    rows = rows.value_or(64);
    row_length = row_length.value_or(256);
    set_length(*rows * *row_length, fmt::format("a shape of {} x {}", *rows, *row_length));
  }
  keeps_places = rows.value_or(1) > 1 || row_length || indices || print;
  SortOptions::open(options);
  keys.shape = shape_of(*this);
}

MemoryNeed RowOptions::memory_need() const {
  const std::size_t reference = with_key_type(keys.type, [&](auto key) {
    return verify::RowReference<decltype(key)>::bytes_needed(keys.shape[0], keys.shape[1],
                                                             result_length());
  });
  const std::size_t input_bytes = keys.count * size_of(keys.type);
  const std::size_t entry = size_of(keys.type) + (has_indices() ? sizeof(std::uint32_t) : 0);
  const std::size_t result = keys.shape[0] * result_length() * entry;
  const std::size_t kept_input = k ? input_bytes : 0;  // A sort works in place.
  return {(k ? "finding " : "sorting ") + describe_job(*this),
          input_bytes + kept_input + reference + (shows_result() ? 2 : 1) * result,
          kept_input + result};
}

Problem RowOptions::problem() const {
  return {fmt::format("{} ({}), {}{}", describe_job(*this), source(), direction(),
                      has_indices() ? ", with indices" : ""),
          static_cast<double>(keys.count), "keys"};
}

}  // namespace hipladder
