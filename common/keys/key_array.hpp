#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace hipladder {

enum class KeyType { u32, i32, f32, u64, i64, f64 };

inline constexpr std::array<std::pair<std::string_view, KeyType>, 6> key_type_names{{
    {"u32", KeyType::u32},
    {"i32", KeyType::i32},
    {"f32", KeyType::f32},
    {"u64", KeyType::u64},
    {"i64", KeyType::i64},
    {"f64", KeyType::f64},
}};

constexpr std::string_view name_of(KeyType type) {
  return key_type_names[static_cast<std::size_t>(type)].first;
}

/// The bytes in one key.
constexpr std::size_t size_of(KeyType type) { return type < KeyType::u64 ? 4 : 8; }

/// Keys of any one type, row by row. The alternatives are in the order of KeyType.
using Keys =
    std::variant<std::vector<std::uint32_t>, std::vector<std::int32_t>, std::vector<float>,
                 std::vector<std::uint64_t>, std::vector<std::int64_t>, std::vector<double>>;

inline Keys no_keys(KeyType type) {
  static const std::array<Keys, key_type_names.size()> empty{
      std::vector<std::uint32_t>{}, std::vector<std::int32_t>{}, std::vector<float>{},
      std::vector<std::uint64_t>{}, std::vector<std::int64_t>{}, std::vector<double>{}};
  return empty.at(static_cast<std::size_t>(type));
}

/// Calls `visit` with a key of `type`, which turns a KeyType into a C++ type.
template <typename Visit>
auto with_key_type(KeyType type, Visit visit) {
  return std::visit(
      [&](const auto& keys) { return visit(typename std::decay_t<decltype(keys)>::value_type{}); },
      no_keys(type));
}

inline KeyType type_of(const Keys& keys) { return static_cast<KeyType>(keys.index()); }

/// The keys as they lie in memory.
inline std::string_view raw_bytes(const Keys& keys) {
  const auto view = [](const auto& typed) {
    return std::string_view(reinterpret_cast<const char*>(typed.data()),
                            typed.size() * sizeof(typed[0]));
  };
  return std::visit(view, keys);
}

}  // namespace hipladder
