// Every rung of every sample, at lengths that meet the edges of waves, blocks and tiles.
#include <string>

#include "tests/support/program.hpp"

namespace hipladder {
namespace {

class CheckedSample : public testing::TestWithParam<int> {
 protected:
  /// A finding goes to standard error, and makes the program exit with 1.
  static void expect_clean(const std::string& program, std::initializer_list<const char*> runs) {
    setenv("HIPCHECK_REVERSE", GetParam() == 1 ? "1" : "0", 1);  // As in hipcheck's second run.
    for (const char* flags : runs) {
      const std::string command =
          program + " --repeat 1 --device " + std::to_string(GetParam()) + " " + flags;
      const Outcome outcome = run_command(command);
      EXPECT_TRUE(outcome.exit_code == 0 && outcome.err.find("hipcheck") == std::string::npos)
          << command << "\n"
          << outcome;
    }
  }

 private:
  ScratchFolder folder_;
};
INSTANTIATE_TEST_SUITE_P(Device, CheckedSample, testing::Values(0, 1));

TEST_P(CheckedSample, BitonicSort) {
  expect_clean(
      "bitonic_sort",
      {"-n 0", "-n 1", "-n 2", "-n 65 --workgroup 1", "-n 333 --workgroup 16 --type i64",
       "-n 1025 --type f32 --distribution extremes -s dec", "-n 1000 --width 7 --trace",
       "-n 4097 --workgroup 1024 --type f64", "-n 9001 --workgroup 64", "-n 300001 --variant tuned",
       "-n 70001 --variant partitioned", "-n 150001 --variant tuned --type u64"});
}

TEST_P(CheckedSample, BitonicSortHsa) {
  // 2049 keys take 78 launches, which is more than the ring holds.
  expect_clean("bitonic_sort_hsa", {"-n 0", "-n 65 --type f64 -s dec", "-n 2049"});
}

TEST_P(CheckedSample, BinarySearchHsa) {
  expect_clean("binary_search_hsa",
               {"-n 0 --table-length 1", "-n 3 --table-length 0", "-n 1001 --table-length 333",
                "-n 1001 --table-length 9 --chunks 70"});
}

TEST_P(CheckedSample, CustomSort) {
  expect_clean("custom_sort", {"-n 0", "-n 1", "-n 65", "-n 1025 -s dec", "-n 9001"});
}

TEST_P(CheckedSample, RowSort) {
  expect_clean("row_sort", {"--rows 0", "--rows 5 --row-length 1", "--rows 131 --row-length 7",
                            "--rows 3 --row-length 1025 --type f64 --distribution extremes",
                            "--rows 2 --row-length 9001", "--rows 2 --row-length 4097 --type i64",
                            "--rows 67 --row-length 33 --indices out.npy --distribution few",
                            "--rows 2 --row-length 9001 --indices out.npy --type f32 -s dec",
                            "--rows 3 --row-length 2049 --indices out.npy --type u64"});
}

TEST_P(CheckedSample, TopK) {
  expect_clean("top_k", {"--rows 2 --row-length 9 -k 0", "--rows 1 --row-length 1 -k 1",
                         "--rows 67 --row-length 33 -k 33 --type f32 --distribution extremes",
                         "--rows 3 --row-length 5001 -k 7 --distribution sorted -s inc",
                         "--rows 2 --row-length 9001 -k 300 --type f64",
                         "--rows 1 --row-length 9001 -k 3000 --distribution few",
                         "--rows 1 --row-length 33000 -k 300",
                         "--rows 2 --row-length 40001 -k 9000 --variant tuned --type f32",
                         "--rows 1 --row-length 300001 -k 65 --variant tuned"});
}

TEST_P(CheckedSample, VectorAdd) { expect_clean("vector_add", {"-n 0", "-n 3", "-n 9001"}); }

TEST_P(CheckedSample, MatrixTranspose) {
  expect_clean("matrix_transpose", {"--rows 1 --columns 1", "--rows 129 --columns 95"});
}

TEST_P(CheckedSample, Reduction) {
  expect_clean("reduction", {"-n 0", "-n 1", "-n 4097", "-n 600001 --variant tuned"});
}

TEST_P(CheckedSample, Histogram) {
  expect_clean("histogram",
               {"-n 0", "-n 17", "-n 5001 --distribution equal", "-n 200001 --variant wide,tuned"});
}

TEST_P(CheckedSample, PrefixSum) {
  expect_clean("prefix_sum", {"-n 0", "-n 1", "-n 8193", "-n 65537 --variant wave,tuned",
                              "-n 262145 --variant quads"});
}

TEST_P(CheckedSample, Convolution) {
  expect_clean("convolution --filter random",
               {"--width 1 --height 1 --radius 4", "--width 132 --height 33 --radius 1",
                "--width 131 --height 9", "--width 12 --height 5 --radius 4"});
}

TEST_P(CheckedSample, MatrixMultiply) {
  expect_clean("matrix_multiply",
               {"-n 1", "--rows 128 --columns 128 --depth 48 --variant tuned",
                "--rows 130 --columns 7 --depth 35", "--rows 5 --columns 132 --depth 20"});
}

TEST_P(CheckedSample, MatrixCores) {
  expect_clean("matrix_cores",
               {"-n 1", "--rows 130 --columns 7 --depth 35", "--rows 5 --columns 132 --depth 104"});
}

TEST_P(CheckedSample, MatrixCoresHasNoBankConflictOnceSwizzled) {
  const auto has_conflicts = [](const std::string& rung) {
    const std::string command = "HIPCHECK_PROFILE=1 matrix_cores -n 64 --repeat 1 --variant " +
                                rung + " --device " + std::to_string(GetParam());
    return run_command(command + " 2>&1 | grep -q 'bank_conflicts=[1-9]'").exit_code == 0;
  };
  EXPECT_TRUE(has_conflicts("shared"));
  EXPECT_FALSE(has_conflicts("swizzled,tuned"));
}

TEST_P(CheckedSample, Softmax) {
  expect_clean("softmax",
               {"--rows 1 --columns 1", "--rows 11 --columns 33", "--rows 3 --columns 2051",
                "--rows 1 --columns 32769 --variant split,tuned"});
}

TEST_P(CheckedSample, Heat) {
  expect_clean("heat", {"--width 1 --height 1 --steps 1", "--width 31 --height 2 --steps 3",
                        "--width 257 --height 9 --steps 4", "--width 113 --height 49 --steps 9"});
}

TEST_P(CheckedSample, NBody) { expect_clean("nbody", {"-n 1 --steps 1", "-n 257 --steps 1"}); }

TEST_P(CheckedSample, MonteCarlo) {
  expect_clean("monte_carlo", {"-n 1 --dates 1 --blocks 1", "-n 777 --dates 7 --blocks 2"});
}

TEST_P(CheckedSample, FloydWarshall) {
  expect_clean("floyd_warshall", {"-n 1", "-n 129 --variant blocked,tuned"});
}

TEST_P(CheckedSample, Roofline) { expect_clean("roofline", {"-n 9003 --side 17 --rounds 1"}); }

}  // namespace
}  // namespace hipladder
