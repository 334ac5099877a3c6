#pragma once

#include <cstddef>
#include <string>

#include "common/command_line.hpp"
#include "common/report.hpp"

namespace hipladder {

/// A grid with a thread for each of so many elements fits every GPU.
inline constexpr unsigned max_log2_elements = 31;
inline constexpr std::size_t max_elements = std::size_t{1} << max_log2_elements;

/// A flag from 1 to `most`, whose help gives the limit, and what `size` holds now as the default.
void add_size(CommandLine& line, const std::string& names, std::size_t& size, std::size_t most,
              const std::string& meaning);

/// -n/--length from 0 to max_elements, and -l/--log2length. `elements` is such as "bytes".
void add_length(CommandLine& line, std::size_t& length, const std::string& elements);

/// The three sizes of a matrix product.
struct ProductSizes {
  std::size_t rows;
  std::size_t columns;
  std::size_t depth;

  void add_flags(CommandLine& line);
  [[nodiscard]] std::vector<Fact> facts() const {
    return {{"rows", rows}, {"columns", columns}, {"depth", depth}};
  }
};

}  // namespace hipladder
