#include "platforms/cpu/hipcc-cpu/steps.hpp"

#include "platforms/cpu/hipcc-cpu/unsupported.hpp"

namespace hipladder::hipcc {

std::string BuildFailure::blame(std::string_view tool) const {
  std::string names;
  for (const std::string& name : unsupported) names += (names.empty() ? "" : ", ") + name;
  if (names.empty()) return "";
  return std::string(tool) +
         ": unless misspelt, these are HIP features that are not supported: " + names + "\n";
}

std::string place_of(const std::string& message) {
  std::string place =
      message.substr(0, std::min(message.find(": error: "), message.find(": warning: ")));
  place.erase(0, place.rfind('\n') + 1);
  return place.substr(0, place.rfind(':'));
}

bool Steps::attempt(const std::vector<Words>& lines) {
  std::vector<Command> commands;
  commands.reserve(lines.size());
  // In English, because the errors are searched for HIP's names.
  for (const Words& words : lines)
    commands.push_back(
        {words, {{"LC_ALL", "C"}}, {}, temporary("errors" + std::to_string(commands.size()))});
  const std::vector<Ending> endings = run_together(commands);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    errors = read_file(commands[i].errors);
    if (!endings[i].succeeded()) return false;
  }
  for (const Command& command : commands) {
    std::string text = read_file(command.errors);
    if (contains(text, " generated when compiling for "))
      text.erase(text.rfind('\n', text.size() - 2) + 1);
    if (!contains(warnings, text)) warnings += text;
  }
  return true;
}

void Steps::require_all(const std::vector<Words>& lines) {
  if (!attempt(lines)) fail();
}

void Steps::fail() const { throw BuildFailure{errors, missing_hip_names(errors)}; }

std::string Steps::write(const std::string& name, const std::string& text) const {
  if (!(std::ofstream(temporary(name)) << text << std::flush))
    throw Error(ExitCode::runtime_failure, "cannot write " + temporary(name));
  return temporary(name);
}

}  // namespace hipladder::hipcc
