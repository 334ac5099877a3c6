#include "common/arrays/size_flags.hpp"

#include <fmt/format.h>

namespace hipladder {

void add_size(CommandLine& line, const std::string& names, std::size_t& size, std::size_t most,
              const std::string& meaning) {
  line.add_number(names, size, 1, most,
                  fmt::format("{}, up to {} (default: {})", meaning, most, size));
}

void add_length(CommandLine& line, std::size_t& length, const std::string& elements) {
  line.add_number(
      "-n,--length", length, 0, max_elements,
      fmt::format("How many {}, up to 2^{} (default: {})", elements, max_log2_elements, length));
  line.add_value("-l,--log2length", "N", "The length as a power of two",
                 [&length](const std::string& text) {
                   length = std::size_t{1} << CommandLine::parse_number(text, 0, max_log2_elements);
                 });
}

void ProductSizes::add_flags(CommandLine& line) {
  constexpr std::size_t max_side = 32768;
  line.add_value("-n,--size", "N", "Sets the next three at once", [&](const std::string& text) {
    rows = columns = depth = CommandLine::parse_number(text, 1, max_side);
  });
  add_size(line, "--rows", rows, max_side, "Rows of the product");
  add_size(line, "--columns", columns, max_side, "Its columns");
  add_size(line, "--depth", depth, max_side, "Terms in each of its sums");
}

}  // namespace hipladder
