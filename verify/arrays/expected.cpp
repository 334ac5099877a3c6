#include "verify/arrays/expected.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>

namespace hipladder::verify {

template <typename T>
std::optional<std::string> Expected<T>::check(const std::vector<T>& found) const {
  // Asked this way round, the answer for a NaN is no.
  const auto is_near = [this](double a, double b) { return std::abs(a - b) <= tolerance; };
  std::ostringstream message;
  if (found.size() != values.size()) {
    message << "found " << found.size() << " values, expected " << values.size();
    return message.str();
  }
  const auto [wrong, right] = std::mismatch(found.begin(), found.end(), values.begin(), is_near);
  if (wrong == found.end()) return std::nullopt;

  const std::size_t index = wrong - found.begin();
  message.precision(std::numeric_limits<float>::max_digits10);
  message << "index " << index;
  if (columns > 0) message << " (row " << index / columns << ", column " << index % columns << ")";
  message << ": found " << *wrong << ", expected " << *right;
  message.precision(2);
  if (tolerance > 0) message << " to within " << tolerance;
  return message.str();
}

template <typename T>
double Expected<T>::largest_error(const std::vector<T>& found) const {
  double largest = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    largest = std::max(largest, std::abs(static_cast<double>(found[i]) - values[i]));
  }
  return largest;
}

template struct Expected<float>;
template struct Expected<unsigned>;

double rounding_tolerance(std::size_t terms, double magnitude) {
  constexpr double roundoff = std::numeric_limits<float>::epsilon() / 2;
  // At worst each term adds one roundoff. In a long sum of random data they differ in sign, and
  // grow only as the square root; the worst case would be wide enough to hide a lost term.
  const auto count = static_cast<double>(terms);
  const double roundings = std::min(count, 4 * std::sqrt(count));
  return (roundings + 1) * roundoff * magnitude;  // The reference is itself rounded once.
}

}  // namespace hipladder::verify
