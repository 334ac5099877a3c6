// Runs hipcheck as a user does.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "platforms/cpu/hipcc-cpu/subprocess.hpp"
#include "platforms/cpu/hipcc-cpu/text.hpp"

namespace hipladder::hipcc {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::HasSubstr;

inline const fs::path programs = PROGRAMS;

/// The number of the line that holds `text`.
inline int line_of(const fs::path& file, const std::string& text) {
  const std::string source = read_file(file);
  const std::string before = source.substr(0, source.find(text));
  return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

class Hipcheck : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder_); }
  void TearDown() override { fs::remove_all(folder_); }

  int run_words(const Words& words) {
    const Ending ending = run({words, {{"TMPDIR", folder_}}, folder_ / "out", folder_ / "err"});
    output_ = read_file(folder_ / "out");
    errors_ = read_file(folder_ / "err");
    return ending.signal == 0 ? ending.exit_code : -1;
  }

  int check(Words words) {
    words.insert(words.begin(), HIPCHECK);
    return run_words(words);
  }

  int check_source(const std::string& source, const Words& flags = {}) {
    std::ofstream(folder_ / "a.cpp") << source;
    return check(Words{folder_ / "a.cpp"} + flags);
  }

  // A name that a shell would mangle.
  const fs::path folder_ =
      fs::path(testing::TempDir()) / ("hip check's $(x);" + std::to_string(getpid()));
  std::string output_;
  std::string errors_;
};

}  // namespace hipladder::hipcc
