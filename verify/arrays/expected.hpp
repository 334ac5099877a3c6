#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace hipladder::verify {

/// The right result of a job, as `float` or `unsigned`.
template <typename T>
struct Expected {
  std::vector<T> values;
  std::size_t columns = 0;  ///< Of a matrix, so that a message can give the row and the column.
  double tolerance = 0;     ///< How far each value may be off. A NaN is never near enough.

  /// Names the first wrong index, with the value found and the value expected.
  [[nodiscard]] std::optional<std::string> check(const std::vector<T>& found) const;

  /// How far the worst value is off, in a result of the right size.
  [[nodiscard]] double largest_error(const std::vector<T>& found) const;
};

/// How far rounding can move a float sum of `terms` products, whose absolute values add up to at
/// most `magnitude`.
double rounding_tolerance(std::size_t terms, double magnitude);

}  // namespace hipladder::verify
