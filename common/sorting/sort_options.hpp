#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "common/keys/file_flags.hpp"
#include "common/keys/key_files.hpp"
#include "common/memory_need.hpp"
#include "common/options.hpp"
#include "verify/distributions.hpp"

namespace hipladder {

inline constexpr unsigned max_log2_length = 31;
inline constexpr std::size_t max_length = std::size_t{1} << max_log2_length;

/// The flags of the sorting samples, and the keys that they ask for.
struct SortOptions : FileFlags, ReadOptions {
  std::optional<std::size_t> length;
  bool increasing = true;
  std::optional<verify::Distribution> distribution;
  bool print = false;
  unsigned log2_limit = max_log2_length;  ///< Of the length.
  KeySource keys;                         ///< Set by `open`.

  /// The help names `increasing` and `usual_length` as the defaults.
  void add_flags(CommandLine& line, const std::string& usual_length = "256");
  /// Only -n, -l and -s, for a sample whose keys are not numbers.
  void add_length_and_direction(CommandLine& line, const std::string& usual_length);
  void add_type_and_distribution(CommandLine& line);

  /// Sets the length, for `flags`. Refuses one past the limit, or one that contradicts another.
  void set_length(std::size_t count, const std::string& flags);

  /// Finds the type and the shape of the keys, and refuses bad flags and files. It needs no device.
  void open(const Options& options);

  /// Reads or generates the keys, once: all of them, or a part.
  template <typename Key>
  std::vector<Key> load(Progress& progress, std::optional<Part> part = std::nullopt) {
    progress.set(input ? "reading the keys" : "generating the keys");
    const auto read = std::exchange(keys.read, {});  // A file's text goes with it.
    return std::get<std::vector<Key>>(read(part.value_or(Part{0, keys.count})));
  }

  /// Of sorting the keys as one array, which takes `device_bytes`.
  [[nodiscard]] MemoryNeed memory_need(std::size_t device_bytes) const;
  [[nodiscard]] Problem problem() const;
  [[nodiscard]] std::vector<Fact> facts() const;

  /// Where the keys come from: the file's name, or the distribution's.
  [[nodiscard]] std::string source() const;
  [[nodiscard]] const char* direction() const { return increasing ? "increasing" : "decreasing"; }
  [[nodiscard]] bool shows_result() const { return output || print; }
};

/// Such as "256 u32 keys".
std::string describe_keys(std::size_t length, KeyType type);

}  // namespace hipladder
