// What hipcheck compiles, and what it finds there.
#include "tool_test.hpp"

namespace hipladder::hipcc {
namespace {

const fs::path several = programs / "several_files";

class Findings : public Hipcheck {
 protected:
  /// With flags from a makefile for hipcc, among them a macro whose name our headers use.
  int check_several(Words words) {
    words.insert(words.end(), {several / "main.hip", several / "table.hip", "-DLENGTH=8", "-DW=1",
                               "-std=c++14", "-O3", "-I", several});
    return check(words);
  }

  void expect_the_four_bugs(const std::string& compiler) {
    ASSERT_EQ(check_several({"--json", "--compiler", compiler}), 1) << errors_;
    Words found;
    const Json report = Json::parse(output_);
    for (const Json& finding : report["findings"]) {
      EXPECT_EQ(finding["wave_sizes"].dump(), "[64,32]");
      for (const Json& event : finding["events"]) {
        found.push_back(finding["kind"].get<std::string>() + " " +
                        fs::absolute(event["file"].get<std::string>()).string() + ":" +
                        event["line"].dump());
      }
    }
    const auto at = [](const std::string& kind, const char* file, const char* text) {
      return kind + " " + (several / file).string() + ":" +
             std::to_string(line_of(several / file, text));
    };
    EXPECT_EQ(
        found,
        (Words{at("race", "kernels.hpp", "second line"), at("race", "kernels.hpp", "first line"),
               at("bounds", "table.hip", "past the table"), at("memory", "main.hip", "on the host"),
               at("leak", "main.hip", "never freed")}));
  }

  void expect_the_marked_bugs(const std::string& compiler) {
    const fs::path file = programs / "marked_bugs.hip";
    ASSERT_EQ(check({file, "--json", "--compiler", compiler}), 1) << errors_;
    Words marked;
    std::ifstream source(file);
    std::string line;
    for (int number = 1; std::getline(source, line); ++number) {
      if (contains(line, "// bug: "))
        marked.push_back(std::to_string(number) + line.substr(line.rfind(' ')));
    }
    Words found;
    const Json report = Json::parse(output_);
    for (const Json& finding : report["findings"]) {
      found.push_back(finding["events"].back()["line"].dump() + " " +
                      finding["kind"].get<std::string>());
    }
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(marked));
    EXPECT_EQ(check({programs / "look_alikes.hip", "--compiler", compiler}), 0)
        << output_ << errors_;
  }
};

TEST_F(Findings, NamesTheUsersOwnLinesOnceForBothWaveSizes) { expect_the_four_bugs(COMPILER); }

TEST_F(Findings, AreTheMarkedOnes) { expect_the_marked_bugs(COMPILER); }

TEST_F(Findings, RefusesWhatHipccWould) {
  for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
           {"int f();\n__global__ void k() { f(); }", "__host__ function"},
           {"int x;\n__global__ void k() { x = 1; }", "__host__ variable"},
           {"__global__ void j() {}\n__global__ void k() { j<<<1, 1>>>(); }",
            "__global__ function"},
           {"void k() {}\nvoid f() { k<<<1, 1>>>(); }", "non-global function"},
           {"__global__ void k() {\n__any_sync(0xffffffff, 1); }", "masks have 64 bits"}}) {
    EXPECT_EQ(check_source(source + "\nint main() {}"), 2) << source;
    EXPECT_THAT(errors_, testing::AllOf(HasSubstr(message), HasSubstr("a.cpp:2:")));
  }
  EXPECT_EQ(
      check_source(
          "__global__ void k(long long* p) { __shared__ int s[warpSize]; atomicAdd(p, s[0]); }\n"
          "int main() {}"),
      0);
  EXPECT_THAT(output_,
              testing::AllOf(HasSubstr("ROCm 7 refuses warpSize"), HasSubstr("ROCm 6 has no")));
}

TEST_F(Findings, WorksWithClang) {
  expect_the_four_bugs(CLANG);
  expect_the_marked_bugs(CLANG);
  EXPECT_EQ(check({programs / "syntax.hip", "--compiler", CLANG}), 0) << output_ << errors_;
}

TEST_F(Findings, CompilesHipsSyntaxFromAnInstalledTreeThatHasMoved) {
  // Naming the one component leaves the list of files from the user's own install alone.
  ASSERT_EQ(run_words({CMAKE, "--install", BUILD_FOLDER, "--component", "Unspecified", "--prefix",
                       folder_ / "old"}),
            0)
      << errors_;
  fs::rename(folder_ / "old", folder_ / "new");
  EXPECT_EQ(run_words({folder_ / "new/bin/hipcheck", programs / "syntax.hip"}), 0)
      << output_ << errors_;
  EXPECT_THAT(output_, HasSubstr("clean"));
}

TEST_F(Findings, SwitchesKindsOff) {
  EXPECT_EQ(
      check_several({"--ignore", "race,unwritten,bounds", "--ignore=memory", "--ignore", "leak"}),
      0)
      << output_;
}

TEST_F(Findings, GivesBothRunsTheArgumentsAndInputAndComparesThem) {
  EXPECT_EQ(run_words({"sh", "-c", R"(echo typed | "$0" "$1" -- '-D *')", HIPCHECK,
                       programs / "wave32.hip"}),
            1);
  EXPECT_THAT(output_, HasSubstr("[-D *] typed\n[-D *] typed\n"));
  EXPECT_THAT(output_, HasSubstr("passes with 32-lane waves and fails with 64-lane waves"));
}

TEST_F(Findings, FindsWhatOnlyTheCompilerKnows) {
  EXPECT_EQ(check({programs / "compile_time_facts.hip"}), 1) << errors_;
  for (const char* text : {"is at another barrier", "the kernel's own limit of 64 threads",
                           "offset 0 of variable table", "the host uses a device variable",
                           "offset 8 of variable middle", "with 5 findings"}) {
    EXPECT_THAT(output_, HasSubstr(text));
  }
#ifdef __x86_64__  // Other processors divide by zero without a fault.
  EXPECT_THAT(errors_, HasSubstr("division by zero in kernel divide"));
#endif
}

TEST_F(Findings, BuildsForEachWaveSizeWhenThatMustBeAConstant) {
  EXPECT_EQ(check({programs / "constant_wave.hip"}), 0) << errors_;
  EXPECT_THAT(output_, HasSubstr("64 lanes\n32 lanes\n"));
  EXPECT_EQ(check_source("#if __AMDGCN_WAVEFRONT_SIZE == 64\nint main() { puts(\"wide\"); }\n"
                         "#else\nint main() { puts(\"narrow\"); }\n#endif"),
            1);
  EXPECT_THAT(output_, HasSubstr("wide\nwide\n\nhipcheck: [wave-size] the host's code"));
}

TEST_F(Findings, AHostsCuFileDoesNotMakeAHipProgramCuda) {
  std::ofstream(folder_ / "main.cu") << "int lanes();\nint main() { return lanes() != 32; }";
  EXPECT_EQ(check_source("#include <hip/hip_runtime.h>\nint lanes() {\n  hipDeviceProp_t device;\n"
                         "  return hipGetDeviceProperties(&device, 0), device.warpSize;\n}",
                         {folder_ / "main.cu"}),
            1);
  EXPECT_THAT(output_, HasSubstr("hipcheck: [wave-size] an assumed"));
}

TEST_F(Findings, TakesAFileAsWindowsSavesItUnderAnyName) {
  const fs::path file = folder_ / "my \"first\" k\xc3\xa9rnel\\.cu";
  std::ofstream(file) << "\xef\xbb\xbf#define END \\\r\n  2\r\n__device__ int pair[END];\r\n"
                         "__global__ void k() { pair[threadIdx.x] = 1; }\r\n"
                         "int main() { k<<<1,\r\n END + 1>>>(); }";
  ASSERT_EQ(check({file, "--json"}), 1) << errors_;
  const Json event = Json::parse(output_)["findings"][0]["events"][0];
  EXPECT_EQ(event["file"], file.string());
  EXPECT_EQ(event["line"], 4);
}

TEST_F(Findings, CountsConflictsAndTransactions) {
  ASSERT_EQ(check({programs / "strides.hip", "--profile", "--json"}), 0) << output_ << errors_;
  const Json lines = Json::parse(output_)["profile"]["lines"];
  const auto count = [&](const char* text, const char* name) {
    for (const Json& line : lines) {
      if (line["wave_size"] == 64 && line["line"] == line_of(programs / "strides.hip", text))
        return line[name].get<int>();
    }
    return -1;
  };
  EXPECT_EQ(count("one bank", "bank_conflicts"), 2 * 31);
  EXPECT_EQ(count("every bank", "bank_conflicts"), 0);
  EXPECT_EQ(count("broadcast", "bank_conflicts"), 0);
  EXPECT_EQ(count("coalesced", "transactions"), 4);
  EXPECT_EQ(count("strided", "transactions"), 64);
  EXPECT_EQ(count("strided", "global_requests"), 1);
  EXPECT_EQ(count("an atomic", "global_requests"), 1);
  EXPECT_EQ(count("a volatile read", "shared_requests"), 1);
}

TEST_F(Findings, CountsNeighbouringLoadsAsTheOneThatAGpuMakes) {
  ASSERT_EQ(check_source("__device__ float in[256], out[64];\n"
                         "__global__ void k() {\n  float sum = 0;\n"
                         "  for (int i = 0; i < 4; ++i) sum += in[4 * threadIdx.x + i];\n"
                         "  out[threadIdx.x] = sum;\n}\nint main() { k<<<1, 64>>>(); }",
                         {"--profile", "--json", "--wave-size", "64"}),
            0);
  const Json line = Json::parse(output_)["profile"]["lines"][0];
  EXPECT_EQ(line["line"], 4);
  EXPECT_EQ(line["global_requests"], 1);
  EXPECT_EQ(line["transactions"], 16);
}

TEST_F(Findings, TellsAMissingFeatureFromAMistake) {
  EXPECT_EQ(check_source("int main() {\n  hipArray_t array;\n}"), 2);
  EXPECT_THAT(errors_, HasSubstr("not supported: hipArray_t"));
  EXPECT_EQ(check_source("#include <hip/hip_gl_interop.h>\nint main() {}"), 2);
  EXPECT_THAT(errors_, HasSubstr("not supported: <hip/hip_gl_interop.h>"));
  EXPECT_EQ(check_source("int main() { asm(\"s_nop 0\"); }"), 2);
  EXPECT_THAT(errors_, HasSubstr("not supported: inline GPU assembly"));
  EXPECT_EQ(check_source("#include <hiprand/absent.h>"), 2);
  EXPECT_THAT(errors_, HasSubstr("not supported: <hiprand/absent.h>"));
  EXPECT_EQ(check_source("__global__ void k() {}\nint main() {\n  k<<<1, typo>>>();\n}"), 2);
  EXPECT_THAT(errors_,
              testing::AllOf(HasSubstr("a.cpp:3:"), testing::Not(HasSubstr("not supported"))));
}

TEST_F(Findings, RefusesBadUsage) {
  const std::string file = programs / "strides.hip";
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{}, "source files"},
           {{"absent.hip"}, "absent.hip"},
           {{programs}, "folder"},
           {{file, "--frob"}, "--frob"},
           {{file, "-I"}, "needs a value"},
           {{file, "--timeout", "0"}, "seconds"},
           {{file, "--wave-size", "16"}, "16"},
           {{file, "--wave-size=32", "--gpu", "gfx942"}, "64 lanes"},
           {{file, "--sample", "4", "--profile"}, "--sample"},
           {{file, "--html", file}, "overwrite"},
           {{"--html", folder_ / "kernels.hip", file}, "named like a source"},
           {{"--html", folder_ / "kernels.h", file}, "named like a source"},
           {{file, "--ignore", "races"}, "'races'"},
           {{file, "--compiler", "absent++"}, "absent++"}}) {
    EXPECT_EQ(check(words), 2) << cause;
    EXPECT_THAT(errors_, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace hipladder::hipcc
