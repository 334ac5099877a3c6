#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "samples/row_sort/sample.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/fill.hpp"
#include "tests/support/key_files.hpp"
#include "tests/support/program.hpp"

namespace hipladder::row_sort {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using verify::Distribution;

class RowSortRungs : public OnEachDevice {
 protected:
  /// Both as bare keys and with indices.
  static void expect_sorted(Rows shape, KeyType type, Distribution distribution, bool increasing) {
    Options options;
    options.device = device();
    options.repeat = 1;
    RowOptions settings;
    settings.rows = shape.count;
    settings.row_length = shape.length;
    settings.type = type;
    settings.distribution = distribution;
    settings.increasing = increasing;
    for (const bool has_indices : {false, true}) {
      if (has_indices) settings.indices = "/dev/null";
      const Report report = program_of<RowSort>(ladder()).run(options, settings);
      EXPECT_TRUE(report.passed()) << to_table(report);
    }
  }
};
INSTANTIATE_ON_DEVICES(RowSortRungs);

TEST_P(RowSortRungs, SortEveryTypeBothWays) {
  for (const auto& [name, type] : key_type_names) {
    for (const bool increasing : {true, false}) {
      expect_sorted({7, 100}, type, Distribution::extremes, increasing);
      expect_sorted({2, 1100}, type, Distribution::bits, increasing);
    }
  }
}

TEST_P(RowSortRungs, SortEveryShape) {
  const Rows shapes[] = {{0, 0},      {0, 5},    {5, 0},    {1, 1},   {1500, 1},
                         {65'537, 2}, {300, 3},  {33, 32},  {3, 513}, {2, 1023},
                         {2, 1024},   {3, 1025}, {2, 2049}, {2, 9000}};
  for (const Rows shape : shapes) expect_sorted(shape, KeyType::f32, Distribution::extremes, false);
}

class RowSortFlags : public testing::Test {
  ScratchFolder folder_;
};

TEST_F(RowSortFlags, AreRefusedWithTheirCause) {
  put("six.txt", "6 5 4 3 2 1");
  put("word.txt", "3\nabout 12\n1");
  put("hole.csv", "5.5,,3.5\n9.5,2.5,\n");
  write_keys("table.npy", {std::vector<float>(6), {2, 3}});
  write_keys("cube.npy", {std::vector<float>(8), {2, 2, 2}});
  std::filesystem::create_symlink("out.txt", "link.txt");
  const std::pair<const char*, const char*> cases[] = {
      {"-n 10 --rows 3", "--rows 3 does not divide the 10 keys"},
      {"-n 10 --rows 0", "--rows 0 does not divide"},
      {"-n 10 --row-length 0", "--row-length 0 does not divide"},
      {"-n 10 --rows 2 --row-length 4", "is 8 keys, but there are 10"},
      {"--rows 65536 --row-length 65536", "gives 4294967296 keys, and the most is 2147483648"},
      {"--rows -1", "--rows"},
      {"--input six.txt --row-length 4", "--row-length 4 does not divide the 6 keys"},
      {"--input word.txt --rows 3", "line 2: `about` is not a number"},
      {"--input hole.csv --rows 2", "line 1 has an empty cell"},
      {"--input hole.csv --indices -", "line 1 has an empty cell"},
      {"--input table.npy --rows 3", "table.npy is 2 x 3, but --rows"},
      {"--input table.npy --row-length 6", "table.npy is 2 x 3, but --row-length"},
      {"--input cube.npy", "3 dimensions"},
      {"--output out.txt --indices ./out.txt", "--output and --indices both"},
      {"--output out.txt --indices link.txt", "--output and --indices both"},
      {"--output - --indices /dev/stdout", "--output and --indices both"},
      {"--input six.txt --rows 1 --indices six.txt", "--indices would overwrite six.txt"},
      {"--indices order.npz", "use .npy"},
      {"--indices absent/order.txt", "absent/order.txt"},
  };
  for (const auto& [flags, cause] : cases) {
    const Outcome outcome = run_command(std::string("row_sort ") + flags);
    EXPECT_EQ(outcome.exit_code, 2) << flags;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << flags;
  }
  EXPECT_EQ(bytes_of("six.txt"), "6 5 4 3 2 1");
}

Rung<Job<float>> first_rung() { return std::get<RungTable<Job<float>>>(ladder()).rungs.front(); }

class RowSortProgram : public WithDevice {
 protected:
  /// The rows are {0, -0, -1} and {5, 4, 3}, and `faulty` runs after a rung that is right.
  static Outcome run_with(void (*faulty)(HipSample&, Job<float>&), std::vector<const char*> flags) {
    auto tables = ladder();
    std::get<RungTable<Job<float>>>(tables).rungs = {first_rung(), {{"faulty", ""}, faulty}};
    write_keys("in.npy", {std::vector<float>{0.0F, -0.0F, -1, 5, 4, 3}, {2, 3}});
    flags.insert(flags.end(), {"--input", "in.npy", "--repeat", "1"});
    return run_sample(program_of<RowSort>(tables), flags);
  }

 private:
  ScratchFolder folder_;
};

TEST_F(RowSortProgram, FlagsCombineIntoAShape) {
  const std::pair<const char*, Rows> cases[] = {{"", {64, 256}},
                                                {"--rows 3", {3, 256}},
                                                {"--row-length 5", {64, 5}},
                                                {"-n 12", {1, 12}},
                                                {"-n 12 --rows 3", {3, 4}},
                                                {"-l 3 --row-length 2", {4, 2}},
                                                {"-n 6 --rows 2 --row-length 3", {2, 3}}};
  for (const auto& [flags, shape] : cases) {
    const Outcome outcome = run_command(std::string("row_sort --json --repeat 1 ") + flags);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(report["rows"], shape.count) << flags;
    EXPECT_EQ(report["row_length"], shape.length) << flags;
  }
}

TEST_F(RowSortProgram, IndicesAreStableAndCountWithinTheRow) {
  const std::string keys = "inf 1 inf   nan -nan 0   0 -0 0";
  const std::string command = "row_sort --input - --row-length 3 --repeat 1 --indices - ";
  EXPECT_EQ(run_command(command + "--output keys.txt", keys).out, "1\n0\n2\n2\n0\n1\n0\n1\n2\n");
  EXPECT_EQ(bytes_of("keys.txt"), "1\ninf\ninf\n0\nnan\n-nan\n0\n-0\n0\n");
  EXPECT_EQ(run_command(command + "-s dec", keys).out, "0\n2\n1\n0\n1\n2\n0\n1\n2\n");
}

TEST_F(RowSortProgram, KeepsTheShapeOfATable) {
  write_keys("in.npy", {std::vector<std::int32_t>{3, -1, 2, 9, 8, 7}, {2, 3}});
  ASSERT_EQ(run_command("row_sort --input in.npy --output in.npy --indices order.npy").exit_code,
            0);
  const KeyArray keys = read_keys("in.npy", {});
  const KeyArray indices = read_keys("order.npy", {});
  EXPECT_THAT(std::get<std::vector<std::int32_t>>(keys.keys), ElementsAre(-1, 2, 3, 7, 8, 9));
  EXPECT_THAT(std::get<std::vector<std::int64_t>>(indices.keys), ElementsAre(1, 2, 0, 2, 1, 0));
  EXPECT_THAT(keys.shape, ElementsAre(2, 3));
  EXPECT_THAT(indices.shape, ElementsAre(2, 3));
}

TEST_F(RowSortProgram, MayDiscardBothResults) {
  EXPECT_EQ(run_command("row_sort -n 8 --output /dev/null --indices /dev/null").exit_code, 0);
}

TEST_F(RowSortProgram, ReplacesNeitherFileIfOneCannotBeWritten) {
  put("keys.txt", "precious");
  EXPECT_EQ(run_command("row_sort -n 8 --output keys.txt --indices /dev/full").exit_code, 3);
  EXPECT_EQ(bytes_of("keys.txt"), "precious");
}

TEST_F(RowSortProgram, RefusesAFileThatMemoryCannotHoldWithItsShape) {
  const auto report = nlohmann::json::parse(run_command("row_sort -n 1 --json").out);
  if (report["platform"] != "cpu") GTEST_SKIP() << "only the CPU runtime's memory can be shrunk";
  write_keys("in.npy", {std::vector<float>(1 << 19), {512, 1024}});
  const Outcome outcome = run_command("HIPLADDER_CPU_MEMORY_MB=1 row_sort --input in.npy");
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("512 rows of 1024 f32 keys needs 2.0 MiB of device memory"));
}

template <typename T>
void overwrite(HipSample& gpu, T* place, T value) {
  gpu.launch(fill<T>, 1, 1, 0, place, 1, value);
}

void corrupt_a_key(HipSample& gpu, Job<float>& job) {
  first_rung().run(gpu, job);
  overwrite(gpu, job.keys + 4, 77.0F);
}

void swap_the_zeros(HipSample& gpu, Job<float>& job) {
  first_rung().run(gpu, job);
  const bool is_stable = job.indices != nullptr;
  overwrite(gpu, job.keys + 1, is_stable ? -0.0F : 0.0F);
  overwrite(gpu, job.keys + 2, is_stable ? 0.0F : -0.0F);
  if (!is_stable) return;
  overwrite(gpu, job.indices + 1, Index{1});
  overwrite(gpu, job.indices + 2, Index{0});
}

void lose_the_negative_zero(HipSample& gpu, Job<float>& job) {
  first_rung().run(gpu, job);
  gpu.launch(fill<float>, 1, 2, 0, job.keys + 1, 2, 0.0F);
}

void write_no_indices(HipSample& gpu, Job<float>& job) {
  Job<float> bare_keys{job.keys, nullptr, job.rows, job.increasing, false};
  first_rung().run(gpu, bare_keys);
}

TEST_F(RowSortProgram, RejectsAWrongKeyAndWritesNothing) {
  put("keys.txt", "precious");
  const Outcome outcome = run_with(corrupt_a_key, {"--output", "keys.txt"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, EndsWith("faulty: row 1, index 1: found 77, expected 4\nFAILED\n"));
  EXPECT_EQ(bytes_of("keys.txt"), "precious");
  EXPECT_EQ(run_with(corrupt_a_key, {"--indices", "order.txt"}).exit_code, 1);
  EXPECT_FALSE(std::filesystem::exists("order.txt"));
}

TEST_F(RowSortProgram, LetsOnlyBareKeysTieInAnyOrder) {
  EXPECT_EQ(run_with(swap_the_zeros, {}).exit_code, 0);
  EXPECT_EQ(run_with(lose_the_negative_zero, {}).exit_code, 1);
  EXPECT_THAT(run_with(swap_the_zeros, {"--indices", "order.txt"}).out,
              HasSubstr("row 0, index 1: found -0 from column 1, expected 0 from column 0"));
}

TEST_F(RowSortProgram, RejectsTheIndicesThatAnEarlierRungLeft) {
  EXPECT_THAT(run_with(write_no_indices, {"--indices", "order.txt"}).out,
              HasSubstr("found -1 from column 4294967295, expected -1 from column 2"));
}

}  // namespace
}  // namespace hipladder::row_sort
