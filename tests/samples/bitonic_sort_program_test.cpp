// The program, as a user runs it.
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/key_files.hpp"
#include "tests/support/program.hpp"

namespace hipladder {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

/// What needs no device.
class BitonicFlags : public testing::Test {
  ScratchFolder folder_;
};

TEST_F(BitonicFlags, HelpListsTheVariants) {
  const Outcome outcome = run_command("HIP_VISIBLE_DEVICES=-1 bitonic_sort --help");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(
      outcome.out,
      ContainsRegex("stage-pass.*xor.*ping-pong.*shared.*wave.*registers.*tuned.*partitioned"));
  EXPECT_THAT(run_command("bitonic_sort --version").out, ContainsRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST_F(BitonicFlags, AreRefusedWithTheirCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"-l 33", "from 0 to 31, not '33'"},
      {"-l 32", "from 0 to 31, not '32'"},
      {"-l -1", "not '-1'"},
      {"-l 4x", "not '4x'"},
      {"-n 2147483649", "from 0 to 2147483648"},
      {"-n 99999999999999999999", "--length"},
      {"-n 5 -l 3", "gives 8 keys, but another flag asks for 5"},
      {"--repeat 0", "--repeat: expected a whole number from 1"},
      {"--device -1", "--device"},
      {"-s up", "expected inc|dec, not 'up'"},
      {"--type u16", "not 'u16'"},
      {"--distribution normal", "not 'normal'"},
      {"--variant fastest", "expected stage-pass|"},
      {"--variant ''", "--variant"},
      {"--workgroup 3", "a power of two from 1 to 1024, not '3'"},
      {"--workgroup 0", "not '0'"},
      {"--workgroup 2048", "not '2048'"},
      {"--width 0", "--width"},
      {"--width 65536 --height 65536", "gives 4294967296 keys, and the most is 2147483648"},
      {"--width 3 --height 3 -n 10", "gives 9 keys"},
      {"--trace --variant tuned", "--trace needs a variant with a launch per pass"},
      {"--input absent.txt", "absent.txt"},
      {"--input - --distribution few", "cannot go with --input"},
      {"--output absent/sorted.txt", "absent/sorted.txt"},
      {"--output out.npz", "out.npz: no zip archive is written; use .npy"},
      {"--output OUT.XLSX", "no zip archive"},
      {"--fast", "--fast"},
      {"keys.txt", "keys.txt"},
  };
  for (const auto& [flags, cause] : cases) {
    const Outcome outcome = run_command(std::string("bitonic_sort ") + flags);
    EXPECT_EQ(outcome.exit_code, 2) << flags;
    EXPECT_EQ(outcome.out, "") << flags;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << flags;
  }
}

class BitonicProgram : public WithDevice {
 protected:
  static json report_of(const std::string& flags) {
    const Outcome outcome = run_command("bitonic_sort --json --repeat 1 " + flags);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    return json::parse(outcome.out);
  }

 private:
  ScratchFolder folder_;
};

TEST_F(BitonicProgram, PassesWithNoFlags) {
  const Outcome outcome = run_command("bitonic_sort");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out, AllOf(StartsWith("bitonic_sort: 256 u32 keys (uniform), increasing\n"),
                                 ContainsRegex("stage-pass +36 "), HasSubstr("std::sort (host)"),
                                 EndsWith("\nPASSED!\n")));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(BitonicProgram, ReportsInJson) {
  const json report = report_of("-n 16 --workgroup 2 --repeat 3");
  EXPECT_EQ(report.at("sample"), "bitonic_sort");
  EXPECT_EQ(report.at("passed"), true);
  EXPECT_TRUE(report.at("platform").is_string() && report.at("device").is_string());
  EXPECT_EQ(report.at("host").at("name"), "std::sort");

  const json launches{{"stage-pass", 10}, {"xor", 10},        {"ping-pong", 10}, {"graph", 10},
                      {"shared", 6},      {"wave", 6},        {"registers", 1},  {"tuned", 1},
                      {"partitioned", 1}, {"vendor", nullptr}};
  ASSERT_GE(report.at("variants").size(), 6U);
  for (const json& variant : report.at("variants")) {
    EXPECT_EQ(variant.at("launches"), launches.at(variant.at("name").get<std::string>()));
    EXPECT_EQ(variant.at("passed"), true);
    EXPECT_EQ(variant.at("runs"), 3);
    EXPECT_TRUE(variant.at("milliseconds").is_number());
  }
}

TEST_F(BitonicProgram, TakesItsLengthFromAnyFlag) {
  EXPECT_EQ(report_of("-l 0").at("length"), 1);
  EXPECT_EQ(report_of("-n 010").at("length"), 10);
  EXPECT_EQ(report_of("--width 5 --height 7").at("length"), 35);
}

TEST_F(BitonicProgram, TheSeedDecidesTheKeys) {
  const auto keys = [](const std::string& flags) {
    return run_command("bitonic_sort --variant tuned --output - " + flags).out;
  };
  EXPECT_EQ(keys(""), keys("--seed 16 -n 256 --type u32 -s inc"));
  EXPECT_NE(keys(""), keys("--seed 17"));
}

TEST_F(BitonicProgram, IsAFilterWithItsReportOnStandardError) {
  const Outcome outcome = run_command("bitonic_sort -s DEC --input - --output -", "inf 3 NaN -1");
  EXPECT_EQ(outcome.out, "nan\ninf\n3\n-1\n");
  EXPECT_THAT(outcome.err, EndsWith("PASSED!\n"));
}

TEST_F(BitonicProgram, SortsAFileOntoItself) {
  put("keys.txt", "price\r\n3\r\n1\r\n2\r\n");
  const Outcome outcome = run_command("bitonic_sort --input keys.txt --output keys.txt");
  EXPECT_EQ(bytes_of("keys.txt"), "1\n2\n3\n");
  EXPECT_THAT(outcome.err, HasSubstr("price"));
}

TEST_F(BitonicFlags, KeepATableFromBeingReplacedByItsColumn) {
  const std::string table = "item,price\na,3\nb,1\n";
  put("t.csv", table);
  for (const std::string input : {"t.csv", "./t.csv", "- <t.csv"}) {
    const Outcome outcome =
        run_command("bitonic_sort --column price --output t.csv --input " + input);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--output would overwrite t.csv"));
    EXPECT_EQ(bytes_of("t.csv"), table);
  }
}

TEST_F(BitonicProgram, SortsAColumnOfATable) {
  put("prices.csv", "id,name,price\n1,\"Tea, green\",3.5\n2,Rice,0.5");
  const std::string command = "bitonic_sort --input prices.csv --output - --column ";
  EXPECT_EQ(run_command(command + "price").out, "0.5\n3.5\n");
  EXPECT_EQ(run_command(command + "3").out, "0.5\n3.5\n");
  EXPECT_THAT(run_command(command + "0").err,
              HasSubstr("--column: expected a whole number from 1"));
  EXPECT_THAT(run_command("bitonic_sort --column 1").err, HasSubstr("--column needs a table"));
}

TEST_F(BitonicProgram, GivesItsResultWhenNobodyReadsItsNotes) {
  for (const std::string errors : {"2>&-", "2>/dev/full"}) {
    const Outcome outcome = run_command("bitonic_sort --input - --output - " + errors, "x\n2\n1");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.out, "1\n2\n");
    EXPECT_EQ(run_command("bitonic_sort --input absent " + errors).exit_code, 2);
  }
}

TEST_F(BitonicProgram, WritesByTheNameAndReadsByTheContent) {
  put("text.npz", "2\n1\n");
  run_command("bitonic_sort --input text.npz --output OUT.NPY");
  EXPECT_THAT(bytes_of("OUT.NPY"), StartsWith("\x93NUMPY"));
  EXPECT_EQ(run_command("cat OUT.NPY | bitonic_sort --input - --output -").out, "1\n2\n");
  put("TEXT.NPY", "4\n3\n");
  EXPECT_EQ(run_command("bitonic_sort --input TEXT.NPY --output -").out, "3\n4\n");
}

TEST_F(BitonicProgram, SortsAnEmptyFile) {
  put("sorted.txt", "stale");
  EXPECT_EQ(run_command("bitonic_sort --trace --print --input - --output sorted.txt").exit_code, 0);
  EXPECT_EQ(bytes_of("sorted.txt"), "");
}

TEST_F(BitonicProgram, KeepsTheTypeAndShapeOfANumpyFile) {
  write_keys("in.npy", {std::vector<float>{6, 5, -INFINITY, 3, 2, 1}, {2, 3}});
  EXPECT_EQ(report_of("--input in.npy --output out.npy").at("type"), "f32");
  const KeyArray sorted = read_keys("out.npy", {});
  EXPECT_EQ(std::get<std::vector<float>>(sorted.keys),
            (std::vector<float>{-INFINITY, 1, 2, 3, 5, 6}));
  EXPECT_EQ(sorted.shape, (std::vector<std::size_t>{2, 3}));
}

TEST_F(BitonicProgram, BadInputLeavesTheOutputWhole) {
  put("sorted.txt", "precious");
  const Outcome outcome = run_command("bitonic_sort --input - --output sorted.txt", "3\nabc\n2");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("line 2"), HasSubstr("abc")));
  EXPECT_EQ(bytes_of("sorted.txt"), "precious");
}

TEST_F(BitonicProgram, PrintsBothEndsOfALongList) {
  const Outcome outcome =
      run_command("bitonic_sort --variant xor -n 100 --distribution reversed --print");
  EXPECT_THAT(outcome.out, AllOf(StartsWith("before: 99 98 "), HasSubstr(" 84 ... 15 "),
                                 HasSubstr("\nafter:  0 1 "), HasSubstr(" 98 99\n")));
}

TEST_F(BitonicProgram, TracesEachPass) {
  const std::string passes =
      "  input:           4 3 2 1\n"
      "  stage 0, pass 0: 3 4 2 1\n"
      "  stage 1, pass 0: 2 1 3 4\n"
      "  stage 1, pass 1: 1 2 3 4\n"
      "  every pass agrees with the reference\n";
  const Outcome outcome = run_command("bitonic_sort --trace --input -", "4 3 2 1");
  for (const std::string variant : {"stage-pass\n", "xor\n", "ping-pong\n"}) {
    EXPECT_THAT(outcome.out, HasSubstr(variant + passes));
  }
  EXPECT_THAT(outcome.out, testing::Not(HasSubstr("graph\n")));
  EXPECT_EQ(
      report_of("--trace --print -n 37 --type f32 --distribution extremes -s dec").at("passed"),
      true);
}

TEST_F(BitonicProgram, RefusesADevicePastTheLast) {
  const Outcome outcome = run_command("bitonic_sort --device " + std::to_string(visible_devices()));
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr(run_command("bitonic_sort --list-devices").out));
}

TEST_F(BitonicProgram, SaysSoWhenItCannotWriteItsReport) {
  EXPECT_EQ(run_command("bitonic_sort >/dev/full").exit_code, 3);
}

/// What only the CPU runtime can be made to do.
class BitonicOnCpuRuntime : public BitonicProgram {
  void SetUp() override {
    if (visible_devices() == 0 || report_of("-n 1").at("platform") != "cpu") {
      GTEST_SKIP() << "this is not the CPU runtime";
    }
  }
};

TEST_F(BitonicOnCpuRuntime, HonoursTheVisibleDevices) {
  EXPECT_EQ(report_of("--device 0").at("wave_size"), 64);
  EXPECT_EQ(report_of("--device 1").at("wave_size"), 32);
  EXPECT_THAT(run_command("HIP_VISIBLE_DEVICES=1 bitonic_sort --list-devices").out,
              testing::MatchesRegex("0: [^\n]*32-lane[^\n]*\n"));

  const Outcome outcome = run_command("HIP_VISIBLE_DEVICES=-1 bitonic_sort");
  EXPECT_EQ(outcome.exit_code, 77);
  EXPECT_THAT(outcome.err, HasSubstr("HIP_VISIBLE_DEVICES"));
}

TEST_F(BitonicOnCpuRuntime, RefusesWhatMemoryCannotHoldWithTheSizes) {
  const Outcome outcome =
      run_command("HIPLADDER_CPU_MEMORY_MB=64 bitonic_sort -l 31 --variant tuned");
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("needs 8.0 GiB of device memory, and 64.0 MiB is free"));
}

TEST_F(BitonicOnCpuRuntime, SaysSoWhicheverAllocationFails) {
  // Each copy of the keys takes 32 MB.
  for (const int megabytes : {40, 72, 104}) {
    const Outcome outcome = run_command("ulimit -v " + std::to_string(megabytes << 10) +
                                        "; bitonic_sort -l 23 --distribution sorted --variant xor");
    EXPECT_EQ(outcome.exit_code, 3) << megabytes << " MB: " << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("memory"));
  }
}

}  // namespace
}  // namespace hipladder
