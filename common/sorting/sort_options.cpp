#include "common/sorting/sort_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "common/keys/text_numbers.hpp"
#include "platforms/host/error.hpp"
#include "platforms/host/overwriting.hpp"

namespace hipladder {

void SortOptions::add_length_and_direction(CommandLine& line, const std::string& usual_length) {
  constexpr std::array<std::pair<std::string_view, bool>, 2> directions{
      {{"inc", true}, {"dec", false}}};
  line.add_value(
      "-n,--length", "N",
      fmt::format("The number of keys, up to 2^{} (default: {})", log2_limit, usual_length),
      [this](const std::string& text) {
        set_length(CommandLine::parse_number(text, 0, std::size_t{1} << log2_limit), "it");
      });
  line.add_value(
      "-l,--log2length", "L", "The same as --length 2^L", [this](const std::string& text) {
        set_length(std::size_t{1} << CommandLine::parse_number(text, 0, log2_limit), "it");
      });
  line.add_choice("-s,--sort", increasing, directions,
                  fmt::format("The direction (default: {})", increasing ? "inc" : "dec"));
}

void SortOptions::add_type_and_distribution(CommandLine& line) {
  line.add_choice("--type", type, key_type_names, "The keys' type (default: u32, or the file's)");
  line.add_choice("--distribution", distribution, verify::distribution_names,
                  "The keys to generate (default: uniform, from 0 to length-1)");
}

void SortOptions::add_flags(CommandLine& line, const std::string& usual_length) {
  add_length_and_direction(line, usual_length);
  add_type_and_distribution(line);
  line.add_text("--input", "FILE", input, "Sort this .npy or text file; - is standard input");
  line.add_value("--column", "NAME|N", "Read the input as a table, and take this column (from 1)",
                 [this](const std::string& name) {
                   if (text::is_integer(name)) CommandLine::parse_number(name, 1, max_length);
                   column = name;
                 });
  line.add_text("--output", "FILE", output, "Write the sorted keys here; - is standard output");
  line.add_switch("--print", print, "Show the keys before and after");
}

void SortOptions::set_length(std::size_t count, const std::string& flags) {
  const std::size_t most = std::size_t{1} << log2_limit;
  if (count > most) {
    refuse(
        fmt::format("{} gives {} keys, and the most is {} (2^{})", flags, count, most, log2_limit));
  }
  if (length && *length != count) {
    refuse(fmt::format("{} gives {} keys, but another flag asks for {}; drop one of them", flags,
                       count, *length));
  }
  length = count;
}

void SortOptions::open(const Options& options) {
  if (column && !input) refuse("--column needs a table from --input");
  if (input && distribution) refuse("--distribution generates keys, so it cannot go with --input");
  if (output) check_output(*output);
  // A list may be sorted onto itself, but a table would lose its other columns.
  if (input && output && column) refuse_to_overwrite(*input, "--output", *output);

  if (input) {
    Progress progress("reading the keys");
    if (input == "-" && isatty(STDIN_FILENO) != 0) progress.end();  // They are being typed.
    note = Progress::note;
    keys = open_keys(*input, *this);
    return set_length(keys.count, *input);
  }
  keys = {type.value_or(KeyType::u32), {length.value_or(256)}, length.value_or(256), {}};
  keys.read = [whole = keys, seed = options.seed,
               kind = distribution.value_or(verify::Distribution::uniform)](Part part) {
    return with_key_type(whole.type, [&](auto key) -> Keys {
      return verify::generate_part<decltype(key)>(kind, whole.count, seed, part.first, part.count);
    });
  };
}

MemoryNeed SortOptions::memory_need(std::size_t device_bytes) const {
  // The input, the reference and a rung's result; and a bit for each key that has been matched.
  const std::size_t copies = shows_result() ? 4 : 3;
  return {"sorting " + describe_keys(keys.count, keys.type),
          copies * keys.count * size_of(keys.type) + keys.count / 8, device_bytes};
}

Problem SortOptions::problem() const {
  return {fmt::format("{} ({}){}, {}", describe_keys(keys.count, keys.type), source(),
                      keys.shape.size() > 1 ? " as one flat list" : "", direction()),
          static_cast<double>(keys.count), "keys"};
}

std::vector<Fact> SortOptions::facts() const {
  return {{"length", std::uint64_t{keys.count}},
          {"type", std::string(name_of(keys.type))},
          {"sort", std::string(increasing ? "inc" : "dec")},
          {"input", source()}};
}

std::string SortOptions::source() const {
  if (input) return *input == "-" ? "standard input" : *input;
  const auto chosen = distribution.value_or(verify::Distribution::uniform);
  return std::string(verify::distribution_names[static_cast<std::size_t>(chosen)].first);
}

std::string describe_keys(std::size_t length, KeyType type) {
  return fmt::format("{} {} key{}", length, name_of(type), length == 1 ? "" : "s");
}

}  // namespace hipladder
