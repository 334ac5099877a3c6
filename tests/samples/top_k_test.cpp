#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "samples/top_k/sample.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/fill.hpp"
#include "tests/support/key_files.hpp"
#include "tests/support/program.hpp"

namespace hipladder::selection {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using verify::Distribution;

class TopKRungs : public OnEachDevice {
 protected:
  static void expect_selected(Rows shape, std::size_t k, KeyType type, Distribution distribution,
                              bool increasing) {
    Options options;
    options.device = device();
    options.repeat = 1;
    Settings settings;
    settings.k = k;
    settings.rows = shape.count;
    settings.row_length = shape.length;
    settings.type = type;
    settings.distribution = distribution;
    settings.increasing = increasing;
    const Report report = program_of<TopK>(ladder()).run(options, settings);
    EXPECT_TRUE(report.passed()) << to_table(report);
  }
};
INSTANTIATE_ON_DEVICES(TopKRungs);

TEST_P(TopKRungs, SelectEveryTypeBothWays) {
  for (const auto& [name, type] : key_type_names) {
    for (const bool increasing : {true, false}) {
      expect_selected({7, 100}, 70, type, Distribution::extremes, increasing);
      expect_selected({2, 1500}, 5, type, Distribution::bits, increasing);
    }
  }
}

TEST_P(TopKRungs, SelectEveryKOfShortRows) {
  for (std::size_t length = 0; length <= 13; ++length) {
    for (std::size_t k = 0; k <= length; ++k) {
      expect_selected({3, length}, k, KeyType::u32, Distribution::few, false);
    }
  }
}

TEST_P(TopKRungs, SelectFromEveryShape) {
  const std::pair<Rows, std::size_t> cases[] = {{{0, 5}, 2},       {{65'537, 2}, 1},
                                                {{3, 1025}, 1},    {{1, 20'000}, 50},
                                                {{2, 5000}, 3000}, {{2, 4097}, 4097}};
  for (const auto& [shape, k] : cases) {
    expect_selected(shape, k, KeyType::f32, Distribution::extremes, false);
    expect_selected(shape, k, KeyType::u32, Distribution::sorted, false);
  }
}

TEST(TopKFlags, RefuseAKPastTheRow) {
  const ScratchFolder folder;
  for (const char* flags : {"--row-length 3", "--input - --rows 2"}) {
    const Outcome outcome = run_command(std::string("top_k -k 4 ") + flags, "1 2 3 4 5 6");
    EXPECT_EQ(outcome.exit_code, 2) << flags;
    EXPECT_THAT(outcome.err, HasSubstr("-k 4 is more than the 3 keys of a row")) << flags;
  }
}

TEST(TopKFlags, KeepTheInputFromBeingReplacedByItsTop) {
  const ScratchFolder folder;
  put("keys.txt", "1 2 3");
  for (const std::string flag : {"--output", "--indices"}) {
    const Outcome outcome = run_command("top_k -k 1 --input keys.txt " + flag + " keys.txt");
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(flag + " would overwrite keys.txt"));
    EXPECT_EQ(bytes_of("keys.txt"), "1 2 3");
  }
}

Rung<Job<float>> first_rung() { return std::get<RungTable<Job<float>>>(ladder()).rungs.front(); }

class TopKProgram : public WithDevice {
 protected:
  /// The top 3 of {5, 7, 5, 5}, where `faulty` runs after a rung that is right.
  static Outcome run_with(void (*faulty)(HipSample&, Job<float>&)) {
    auto tables = ladder();
    std::get<RungTable<Job<float>>>(tables).rungs = {
        first_rung(), {{"faulty", ""}, faulty, first_rung().scratch_bytes}};
    write_keys("in.npy", {std::vector<float>{5, 7, 5, 5}, {1, 4}});
    return run_sample(program_of<TopK>(tables),
                      {"--input", "in.npy", "-k", "3", "--repeat", "1", "--indices", "order.txt"});
  }

 private:
  ScratchFolder folder_;
};

TEST_F(TopKProgram, GivesTheLargestWithTiesInTheOrderOfTheInput) {
  const std::string command = "top_k --input - -k 3 --repeat 1 --output - --indices order.txt";
  EXPECT_EQ(run_command(command, "5 7 5 5").out, "7\n5\n5\n");
  EXPECT_EQ(bytes_of("order.txt"), "1\n0\n2\n");
  EXPECT_EQ(run_command(command + " -s inc", "5 7 5 5").out, "5\n5\n5\n");
  EXPECT_EQ(bytes_of("order.txt"), "0\n2\n3\n");
  EXPECT_EQ(run_command(command, "inf 3 nan -1").out, "nan\ninf\n3\n");
}

TEST_F(TopKProgram, WritesRowsByK) {
  write_keys("in.npy", {std::vector<double>{3, -1, 2, 7, 8, 9}, {2, 3}});
  ASSERT_EQ(run_command("top_k --input in.npy -k 2 --output top.npy --indices at.npy").exit_code,
            0);
  const KeyArray keys = read_keys("top.npy", {});
  const KeyArray indices = read_keys("at.npy", {});
  EXPECT_THAT(std::get<std::vector<double>>(keys.keys), ElementsAre(3, 2, 9, 8));
  EXPECT_THAT(std::get<std::vector<std::int64_t>>(indices.keys), ElementsAre(0, 2, 2, 1));
  EXPECT_THAT(keys.shape, ElementsAre(2, 2));
  EXPECT_THAT(indices.shape, ElementsAre(2, 2));
}

TEST_F(TopKProgram, TheDefaultKFitsAShortRow) {
  EXPECT_EQ(run_command("top_k --input - --output -", "1 3 2").out, "3\n2\n1\n");
}

TEST_F(TopKProgram, CountsTheLibrarysLaunchesOnEachRoute) {
  const auto launches = [](const std::string& flags) {
    const Outcome outcome = run_command("top_k --json --repeat 1 --variant tuned " + flags);
    return nlohmann::json::parse(outcome.out)["variants"][0]["launches"].get<int>();
  };
  EXPECT_EQ(launches("-n 100 -k 5"), 1);
  EXPECT_EQ(launches("-n 20000 -k 5"), 2);
  EXPECT_GT(launches("-n 20000 -k 20000"), 2);
}

void take_a_later_tie(HipSample& gpu, Job<float>& job) {
  first_rung().run(gpu, job);
  gpu.launch(fill<Index>, 1, 1, 0, job.top_indices + 2, 1, 3);
}

void write_to_the_input(HipSample& gpu, Job<float>& job) {
  first_rung().run(gpu, job);
  gpu.launch(fill<float>, 1, 1, 0, const_cast<float*>(job.keys) + 3, 1, 0.0F);
}

void do_nothing(HipSample& /*gpu*/, Job<float>& /*job*/) {}

TEST_F(TopKProgram, RejectsAWrongResultAndWritesNothing) {
  const std::pair<Outcome, const char*> cases[] = {
      {run_with(take_a_later_tie),
       "row 0, index 2: found 5 from column 3, expected 5 from column 2"},
      {run_with(write_to_the_input), "the input was written to at index 3: found 0, expected 5"},
      {run_with(do_nothing), "expected 7 from column 1"}};
  for (const auto& [outcome, cause] : cases) {
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
    EXPECT_THAT(outcome.out, EndsWith(std::string(cause) + "\nFAILED\n"));
  }
  EXPECT_FALSE(std::filesystem::exists("order.txt"));
}

}  // namespace
}  // namespace hipladder::selection
