#include <hip/hiprtc.h>

#include <map>

#include "device.hpp"
#include "handle_table.hpp"
#include "platforms/cpu/hipcc-cpu/subprocess.hpp"
#include "platforms/cpu/hipcc-cpu/text.hpp"
#include "platforms/host/elf.hpp"

namespace hipladder::cpu {
namespace {

namespace fs = std::filesystem;
using namespace hipcc;

struct Program {
  std::string source;
  std::map<std::string, std::string> headers;
  std::map<std::string, std::string> lowered_names;  ///< By their expressions.
  std::string log;
  std::string code;
};

using Programs = HandleTable<hiprtcProgram, Program>;

/// Calls `use` with the program, if that and the caller's other arguments are valid.
template <typename Use>
hiprtcResult with_program(hiprtcProgram program, bool is_valid, Use use) {
  const std::shared_ptr<Program> found = Programs::get().find(program);
  if (!is_valid) return HIPRTC_ERROR_INVALID_INPUT;
  if (!found) return HIPRTC_ERROR_INVALID_PROGRAM;
  use(*found);
  return HIPRTC_SUCCESS;
}

/// As a string of C++.
std::string literal_of(std::string_view text) {
  std::string literal;
  for (const char letter : text)
    literal += letter == '\n' ? std::string(" ")
                              : std::string(letter == '"' || letter == '\\', '\\') + letter;
  return '"' + literal + '"';
}

void compile(Program& program, Words words) {
  const TemporaryFolder folder;
  const fs::path headers = folder.path() / "include";
  for (const auto& [name, text] : program.headers) {
    fs::create_directories((headers / name).parent_path());
    std::ofstream(headers / name) << text;
  }
  std::ofstream source(folder.path() / "source.hip");
  source << program.source << '\n';
  unsigned number = 0;
  for (const auto& [expression, name] : program.lowered_names) {
    source << "__device__ const void* " << name_question << number++ << " = (const void*)("
           << expression << ");\n";
  }
  source.close();

  const fs::path log = folder.path() / "log";
  const fs::path code = folder.path() / "code";
  words =
      words +
      Words{"--genco", "-D__HIPCC_RTC__", "-I", headers, folder.path() / "source.hip", "-o", code};
  const bool succeeded = run_quietly({words, {}, {}, log}).succeeded();
  program.log = read_file(log);
  program.code = succeeded ? read_file(code) : "";
  number = 0;
  for (auto& [expression, name] : program.lowered_names)
    name = host::ElfFile{program.code}.contents_of(name_answer + std::to_string(number++));
}

}  // namespace

hiprtcResult compile_program(const char* compiler, hiprtcProgram program, int option_count,
                             const char* const* options) {
  const std::shared_ptr<Program> found = Programs::get().find(program);
  if (!found) return HIPRTC_ERROR_INVALID_PROGRAM;
  Words words{compiler};
  for (int i = 0; i < option_count; ++i) {
    const std::string option = options[i];
    const bool names_gpu = starts_with(option, "--gpu-architecture=");
    words.push_back(names_gpu ? "--offload-arch" + option.substr(option.find('=')) : option);
  }
  const auto names_gpu = [](auto& word) { return starts_with(word, "--offload-arch"); };
  if (std::none_of(words.begin(), words.end(), names_gpu) && current_device() != nullptr)
    words.push_back(std::string("--offload-arch=") + current_device()->gpu);
  try {
    compile(*found, words);
  } catch (const std::exception& failure) {
    found->log = failure.what();
    found->code.clear();
  }
  return found->code.empty() ? HIPRTC_ERROR_COMPILATION : HIPRTC_SUCCESS;
}

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

const char* hiprtcGetErrorString(hiprtcResult result) {
#define NAME(name) #name,
  static constexpr const char* names[] = {HIPLADDER_RTC_RESULTS(NAME)};
#undef NAME
  return static_cast<unsigned>(result) < std::size(names) ? names[result] : "not a hiprtcResult";
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source, const char* name,
                                 int header_count, const char* const* headers,
                                 const char* const* header_names) {
  if (program == nullptr) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (source == nullptr || *source == '\0' || header_count < 0 ||
      (header_count > 0 && (headers == nullptr || header_names == nullptr))) {
    return HIPRTC_ERROR_INVALID_INPUT;
  }
  const auto made = std::make_shared<Program>();
  const auto named = [](const char* file, const char* text) {
    return "#line 1 " + literal_of(file) + "\n" + text;
  };
  made->source = named(name != nullptr && *name != '\0' ? name : "source", source);
  for (int i = 0; i < header_count; ++i) {
    const fs::path path = fs::path(header_names[i]).lexically_normal();
    // It becomes a file, which must stay inside our temporary folder.
    if (path.empty() || path.is_absolute() || *path.begin() == "..")
      return HIPRTC_ERROR_INVALID_INPUT;
    made->headers[path] = named(header_names[i], headers[i]);
  }
  *program = Programs::get().add(made);
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program) {
  if (program == nullptr) return HIPRTC_ERROR_INVALID_INPUT;
  return Programs::get().remove(*program) ? HIPRTC_SUCCESS : HIPRTC_ERROR_INVALID_PROGRAM;
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression) {
  return with_program(program, expression != nullptr && *expression != '\0',
                      [&](Program& one) { one.lowered_names[expression]; });
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression,
                                  const char** name) {
  const char* found = "";
  const hiprtcResult result =
      with_program(program, expression != nullptr && name != nullptr, [&](Program& one) {
        const auto entry = one.lowered_names.find(expression);
        if (entry != one.lowered_names.end()) *name = found = entry->second.c_str();
      });
  return result == HIPRTC_SUCCESS && *found == '\0' ? HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID
                                                    : result;
}

// As on AMD, the log has no NUL at its end.
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, std::size_t* bytes) {
  return with_program(program, bytes != nullptr, [&](Program& one) { *bytes = one.log.size(); });
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log) {
  return with_program(program, log != nullptr,
                      [&](Program& one) { one.log.copy(log, one.log.size()); });
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, std::size_t* bytes) {
  return with_program(program, bytes != nullptr, [&](Program& one) { *bytes = one.code.size(); });
}

hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code) {
  return with_program(program, code != nullptr,
                      [&](Program& one) { one.code.copy(code, one.code.size()); });
}
