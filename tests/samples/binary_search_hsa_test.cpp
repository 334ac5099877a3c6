// binary_search_hsa, on the CPU device's HSA runtime.
#include <gmock/gmock.h>

#include <algorithm>
#include <climits>

#include "kernels/binary_search_hsa/2_async.hpp"
#include "samples/binary_search_hsa/sample.hpp"
#include "tests/support/program.hpp"

namespace hipladder::binary_search {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(SearchReference, GivesTheFirstKeyThatIsNotLess) {
  EXPECT_THAT(verify::lower_bounds({{2, 5, 5, 5, 9}, {0, 2, 3, 5, 6, 9, UINT_MAX}}).values,
              ElementsAre(0, 0, 1, 1, 4, 4, 5));
  EXPECT_THAT(verify::lower_bounds({{}, {7}}).values, ElementsAre(0));
}

TEST(SearchReference, HasAbsentAndRepeatedKeysAndQueriesBeyondBothEnds) {
  const auto [table, queries] = verify::random_search(33, 1001, 1);
  std::array<int, 3> by_matches{};
  for (const unsigned query : queries) {
    ++by_matches[std::min<std::ptrdiff_t>(std::count(table.begin(), table.end(), query), 2)];
  }
  EXPECT_THAT(by_matches, testing::Each(testing::Gt(100)));
  EXPECT_LT(*std::min_element(queries.begin(), queries.end()), table.front());
  EXPECT_GT(*std::max_element(queries.begin(), queries.end()), table.back());
}

TEST(BinarySearchHsa, IsRightAtAwkwardSizesAndLaunchesOnceForEachChunk) {
  struct Case {
    Settings settings;  // Queries, keys and chunks.
    std::size_t launches;
  };
  const Case cases[] = {
      {{0, 0, 8}, 0},         {{0, 5, 8}, 0},     {{5, 0, 8}, 5},     {{1, 1, 8}, 1},
      {{256, 2, 1}, 1},       {{1001, 33, 7}, 7}, {{4096, 64, 8}, 8}, {{9001, 70001, 100}, 100},
      {{1025, 1, 1024}, 1024}};
  Options options;
  options.repeat = 1;
  for (options.device = 0; options.device < 2; ++options.device) {
    for (const auto& [settings, launches] : cases) {
      const Report report = program_of<BinarySearchHsa>(ladder()).run(options, settings);
      EXPECT_TRUE(report.passed()) << to_table(report);
      ASSERT_EQ(report.variants.size(), 3U);
      EXPECT_EQ(report.variants[2].launches, launches) << to_table(report);
    }
  }
}

TEST(BinarySearchHsa, RejectsAWrongRungThatFollowsARightOne) {
  const Rung<Job, HsaSample>::Run wrong_rungs[] = {
      [](HsaSample& gpu, Job& job) {  // One answer is corrupted.
        search_with_async_copies(gpu, job);
        gpu.wait();
        ++job.host_answers[job.count / 2];
      },
      [](HsaSample& gpu, Job& job) { submit_search(gpu, job, 0, job.count - 1); },
      [](HsaSample& gpu, Job& job) {  // It only copies the answers out.
        gpu.copy_to_host(job.host_answers, job.device_answers, job.count * sizeof(unsigned),
                         hsa::no_signal);
      },
      [](HsaSample& gpu, Job& job) {  // It does not copy the queries in.
        gpu.launch(job.search, grid_for(job.count), job.table, job.table_length, job.device_queries,
                   job.host_answers, job.count);
      }};
  for (const auto wrong : wrong_rungs) {
    RungTable<Job, HsaSample> table = ladder();
    table.rungs.back().run = wrong;
    const Outcome outcome = run_sample(program_of<BinarySearchHsa>(table),
                                       {"-n", "1001", "--table-length", "33", "--repeat", "1"});
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
  }
}

TEST(BinarySearchHsa, ReportsItsSizesAndStatesItsLimits) {
  const ScratchFolder folder;
  const Outcome json = run_command("binary_search_hsa -l 4 --table-length 9 --chunks 3 --json");
  EXPECT_EQ(json.exit_code, 0) << json;
  EXPECT_THAT(json.out, testing::ContainsRegex("\"table_length\": *9"));
  for (const auto& [flags, limit] : {std::pair{"--chunks 0", "1024"},
                                     {"--chunks 1025", "1024"},
                                     {"-n 2147483649", "2147483648"},
                                     {"--table-length 2147483649", "2147483648"}}) {
    const Outcome outcome = run_command(std::string("binary_search_hsa ") + flags);
    EXPECT_EQ(outcome.exit_code, 2) << flags;
    EXPECT_THAT(outcome.err, HasSubstr(limit));
  }
  const Outcome too_large = run_command("HIPLADDER_CPU_MEMORY_MB=16 binary_search_hsa -l 24");
  EXPECT_EQ(too_large.exit_code, 3) << too_large;
}

}  // namespace
}  // namespace hipladder::binary_search
