#include "verify/order.hpp"

#include <array>
#include <charconv>
#include <cstdint>

#include "verify/rank.hpp"

namespace hipladder::verify {
namespace {

template <typename Number, typename... Base>
std::string digits_of(Number number, Base... base) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, base...).ptr};
}

}  // namespace

template <typename Key>
std::string describe(Key key) {
  if constexpr (std::is_floating_point_v<Key>) {
    if (std::isnan(key)) return "nan (0x" + digits_of(bit_cast<Bits<Key>>(key), 16) + ")";
  }
  return digits_of(key);
}

template std::string describe(std::uint32_t);
template std::string describe(std::int32_t);
template std::string describe(float);
template std::string describe(std::uint64_t);
template std::string describe(std::int64_t);
template std::string describe(double);

}  // namespace hipladder::verify
