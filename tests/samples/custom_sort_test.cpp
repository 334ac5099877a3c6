#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "samples/custom_sort/sample.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/program.hpp"

namespace hipladder::custom_sort {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

class CustomSortRungs : public OnEachDevice {};
INSTANTIATE_ON_DEVICES(CustomSortRungs);

TEST_P(CustomSortRungs, SortAnyNumberOfPlayers) {
  Options options;
  options.device = device();
  options.repeat = 1;
  Settings settings;
  for (const std::size_t length : {0, 1, 2, 3, 100, 2048, 2049, 20'001}) {
    settings.length = length;
    settings.increasing = length % 2 == 0;
    const Report report = CustomSort(ladder(), options, settings).run();
    EXPECT_TRUE(report.passed()) << to_table(report);
    ASSERT_EQ(report.variants.size(), 3U);
    for (const Measurement& variant : report.variants) {
      EXPECT_EQ(variant.launches == 0U, length < 2) << to_table(report);
    }
  }
}

class CustomSortProgram : public WithDevice {
 protected:
  /// Runs a rung that sorts rightly, and then lets `Spoil` at its result.
  template <void (*Spoil)(Vector&)>
  static Outcome run_spoilt() {
    const auto sort = [](HipSample& gpu, Job& job) {
      ladder().rungs.front().run(gpu, job);
      Spoil(std::get<Vector>(job.players));
    };
    const RungTable<Job> table{"custom_sort", "", {{{"spoilt", ""}, sort}}};
    return run_sample(program_of<CustomSort>(table), {"--repeat", "1"});
  }

  static Vector::iterator first_tie(Vector& players) {
    return std::adjacent_find(players.begin(), players.end(), [](const Player& a, const Player& b) {
      return a.score == b.score && a.seconds == b.seconds;
    });
  }

  static void swap_tied(Vector& players) {
    std::swap(first_tie(players)[0], first_tie(players)[1]);
  }
  static void repeat_tied(Vector& players) { first_tie(players)[1] = first_tie(players)[0]; }
  static void swap_ids(Vector& players) { std::swap(players.front().id, players.back().id); }
  static void ignore_time(Vector& players) {
    ASSERT_EQ(players[0].score, players[30].score);
    std::swap(players[0], players[30]);
  }

 private:
  ScratchFolder folder_;
};

TEST_F(CustomSortProgram, ReportsItsVariants) {
  const Outcome outcome = run_command("custom_sort -n 500 --json --repeat 1");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(report["length"], 500);
  EXPECT_EQ(report["variants"][1]["name"], "lambda");
  EXPECT_EQ(report["variants"][1]["launches"], 1);
}

TEST_F(CustomSortProgram, PrintsTheHighestScoreFirstOrTheLowest) {
  EXPECT_THAT(run_command("custom_sort --print --repeat 1 --variant deque").out,
              ContainsRegex("seconds\n +[0-9]+ +79 "));
  EXPECT_THAT(run_command("custom_sort --print --repeat 1 --variant lambda -l 12 -s INC").out,
              ContainsRegex("seconds\n +[0-9]+ +-20 "));
}

TEST_F(CustomSortProgram, AcceptsTiedPlayersInEitherOrder) {
  EXPECT_EQ(run_spoilt<swap_tied>().exit_code, 0);
}

TEST_F(CustomSortProgram, RejectsAWrongResult) {
  const std::pair<Outcome, const char*> cases[] = {{run_spoilt<ignore_time>(), "index 0: found"},
                                                   {run_spoilt<swap_ids>(), "index 0: found"},
                                                   {run_spoilt<repeat_tied>(), " again, expected"}};
  for (const auto& [outcome, cause] : cases) {
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr(cause));
    EXPECT_THAT(outcome.out, EndsWith("FAILED\n"));
  }
}

}  // namespace
}  // namespace hipladder::custom_sort
