#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
}

namespace hipladder {

/// A program's flags. It keeps CLI11, which is slow to compile, in one source file.
class CommandLine {
 public:
  /// `--help` and `--version` come with it. `footer` ends the help.
  CommandLine(const std::string& program, const std::string& summary,
              const std::string& footer = "");
  ~CommandLine();

  /// `names` is such as "-n,--length", and `target` must outlive parse().
  void add_switch(const std::string& names, bool& target, const std::string& help);

  template <typename Target>
  void add_text(const std::string& names, const std::string& placeholder, Target& target,
                const std::string& help) {
    add_value(names, placeholder, help, [&target](const std::string& text) { target = text; });
  }

  /// A decimal whole number from `least` to `most`, for an integer or an optional one.
  template <typename Target>
  void add_number(const std::string& names, Target& target, std::uint64_t least, std::uint64_t most,
                  const std::string& help) {
    add_value(names, "N", help, [&target, least, most](const std::string& text) {
      target = parse_number(text, least, most);
    });
  }

  void add_power_of_two(const std::string& names, unsigned& target, unsigned most,
                        const std::string& help);

  /// One of the names in `choices`, a table of (name, value), in any letter case.
  template <typename Target, typename Choices>
  void add_choice(const std::string& names, Target& target, const Choices& choices,
                  const std::string& help) {
    const std::vector<std::string_view> words = names_of(choices);
    add_value(names, list_of(words), help, [&target, choices, words](const std::string& text) {
      target = choices[parse_choice(text, words)].second;
    });
  }

  /// A flag whose value goes to `store`, which throws Error to refuse it. Values are stored in the
  /// order in which their flags were added.
  void add_value(const std::string& names, const std::string& placeholder, const std::string& help,
                 std::function<void(const std::string&)> store);

  /// False if it has printed the help or the version, which leaves nothing to do. Throws Error.
  [[nodiscard]] bool parse(int argc, const char* const* argv);

  static std::uint64_t parse_number(const std::string& text, std::uint64_t least,
                                    std::uint64_t most);
  static std::size_t parse_choice(const std::string& text,
                                  const std::vector<std::string_view>& words);

  template <typename Choices>
  static std::vector<std::string_view> names_of(const Choices& choices) {
    std::vector<std::string_view> words;
    words.reserve(choices.size());
    for (const auto& choice : choices) words.push_back(choice.first);
    return words;
  }

 private:
  static std::string list_of(const std::vector<std::string_view>& words);

  std::unique_ptr<CLI::App> app_;
};

}  // namespace hipladder
