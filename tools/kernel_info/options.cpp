#include "tools/kernel_info/options.hpp"

#include <fmt/format.h>

#include "common/command_line.hpp"
#include "platforms/cpu/hipcc-cpu/request.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::kernel_info {
namespace {

using hipcc::is_one_of;
using hipcc::starts_with;

constexpr const char* summary =
    "Asks AMD's compiler, with no GPU, for each kernel's registers, LDS and scratch,\n"
    "and says how many waves they leave room for.\n\n"
    "  kernel_info FILE... [-D...] [-I...] [OPTIONS]\n\n"
    "A file is a source, or a program, library or code object that is already built.\n";

constexpr const char* footer =
    "Other flags go to the compiler, after -O3 -std=c++17.\n"
    "Exit 0: done. 1: --check failed. 2: bad usage, an unknown GPU, or it did not compile.\n"
    "3: AMD's compiler, or one of its tools, is missing.";

/// Takes the files and the compiler's flags, and returns what is left for CommandLine.
Words take_compiler_words(const Words& words, Options& options) {
  Words own;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string flag = word->substr(0, word->find('='));
    const auto take = [&](Words& into, bool has_value) {
      into.push_back(*word);
      if (!has_value || flag != *word) return;
      if (++word == words.end()) throw Error(ExitCode::bad_input, flag + " needs a value");
      into.push_back(*word);
    };
    if (is_one_of(flag, {"--json", "--asm", "--check", "--help", "-h", "--version"})) {
      take(own, false);
    } else if (is_one_of(flag, {"--gpu", "--offload-arch", "--compiler", "--block", "--dynamic-lds",
                                "--kernel", "--skip", "--allow-sgpr-spills"})) {
      take(own, true);
    } else if (is_one_of(flag, {"-o", "-S", "-E"})) {
      throw Error(ExitCode::bad_input, flag + ": it only prints; --asm shows the instructions");
    } else if (starts_with(flag, "-")) {
      take(options.compiler_flags, hipcc::takes_value(flag));
    } else {
      take(options.files, false);
    }
  }
  return own;
}

/// hipcc would take a list, "native" or gfx000 too, and none of them is one GPU.
std::string parse_gpu(const std::string& text) {
  if (Pattern("^gfx[1-9][-0-9a-z]+(:[a-z]+[-+])*$").is_in(text)) return text;
  throw Error(ExitCode::bad_input,
              fmt::format("expected one AMD target, such as gfx90a or gfx1030, not '{}'", text));
}

}  // namespace

Pattern::Pattern(const std::string& text) {
  auto compiled = std::make_unique<regex_t>();
  if (regcomp(compiled.get(), text.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    throw Error(ExitCode::bad_input, fmt::format("'{}' is not a regular expression", text));
  }
  compiled_.reset(compiled.release(), [](regex_t* used) {
    regfree(used);
    delete used;
  });
}

bool Pattern::is_in(const std::string& name) const {
  return regexec(compiled_.get(), name.c_str(), 0, nullptr, 0) == 0;
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  const Words own = take_compiler_words({argv + 1, argv + argc}, options);

  CommandLine line("kernel_info", summary, footer);
  const auto add_pattern = [&](const char* name, std::optional<Pattern>& target, const char* help) {
    line.add_value(name, "REGEX", help,
                   [&target](const std::string& text) { target.emplace(text); });
  };
  line.add_value("--offload-arch,--gpu", "NAME",
                 "The target (default: gfx942, or gfx90a if the compiler is too old for that)",
                 [&](const std::string& text) { options.gpu = parse_gpu(text); });
  line.add_switch("--json", options.json, "Print one JSON object");
  line.add_switch("--asm", options.assembly,
                  "Show the instructions under their source lines, and count them by kind");
  add_pattern("--kernel", options.only, "Only the kernels whose names match");
  add_pattern("--skip", options.skip, "Leave out the kernels whose names match");
  line.add_number("--block", options.launch.block, 1, 1024,
                  "The threads in a block of your launch (default: the most that a kernel allows)");
  line.add_number("--dynamic-lds", options.launch.dynamic_lds_bytes, 0, 1 << 20,
                  "The bytes of shared memory that your launch adds");
  line.add_switch("--check", options.check,
                  "Fail if a kernel uses scratch, spills, or has over 64 KB of LDS");
  add_pattern("--allow-sgpr-spills", options.may_spill_sgprs,
              "For --check: these kernels may spill SGPRs, which touches no memory");
  line.add_text("--compiler", "PROGRAM", options.compiler, "The hipcc or amdclang++ to ask");

  std::vector<const char*> arguments{argv[0]};
  for (const std::string& word : own) arguments.push_back(word.c_str());
  if (!line.parse(static_cast<int>(arguments.size()), arguments.data())) return std::nullopt;
  if (options.files.empty()) {
    throw Error(ExitCode::bad_input, "name a source file or a built program (--help says more)");
  }
  return options;
}

}  // namespace hipladder::kernel_info
