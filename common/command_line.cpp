#include "common/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "platforms/host/error.hpp"

namespace hipladder {

CommandLine::CommandLine(const std::string& program, const std::string& summary,
                         const std::string& footer)
    : app_(std::make_unique<CLI::App>(summary, program)) {
  app_->footer(footer);
  app_->set_version_flag("--version", program + " (hipladder) " HIPLADDER_VERSION);
  app_->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

CommandLine::~CommandLine() = default;

void CommandLine::add_switch(const std::string& names, bool& target, const std::string& help) {
  app_->add_flag(names, target, help);
}

void CommandLine::add_power_of_two(const std::string& names, unsigned& target, unsigned most,
                                   const std::string& help) {
  add_value(names, "N", help, [&target, most](const std::string& text) {
    for (target = 1; target <= most; target *= 2) {
      if (text == std::to_string(target)) return;
    }
    refuse(fmt::format("expected a power of two from 1 to {}, not '{}'", most, text));
  });
}

void CommandLine::add_value(const std::string& names, const std::string& placeholder,
                            const std::string& help,
                            std::function<void(const std::string&)> store) {
  const auto callback = [names, store = std::move(store)](const CLI::results_t& values) {
    try {
      store(values.back());
    } catch (const Error& error) {
      throw Error(error.code(), names.substr(names.rfind(',') + 1) + ": " + error.what());
    }
    return true;
  };
  app_->add_option(names, callback, help)->type_name(placeholder);
}

bool CommandLine::parse(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
    return true;
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    refuse(fmt::format("{} (--help lists the flags)", error.what()));
  }
}

// Not CLI11's own conversion, which reads 010 as eight and wraps -1 around.
std::uint64_t CommandLine::parse_number(const std::string& text, std::uint64_t least,
                                        std::uint64_t most) {
  std::uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end || number < least || number > most) {
    refuse(fmt::format("expected a whole number from {} to {}, not '{}'", least, most, text));
  }
  return number;
}

std::size_t CommandLine::parse_choice(const std::string& text,
                                      const std::vector<std::string_view>& words) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (strcasecmp(text.c_str(), std::string(words[index]).c_str()) == 0) return index;
  }
  refuse(fmt::format("expected {}, not '{}'", list_of(words), text));
}

std::string CommandLine::list_of(const std::vector<std::string_view>& words) {
  return fmt::format("{}", fmt::join(words, "|"));
}

}  // namespace hipladder
