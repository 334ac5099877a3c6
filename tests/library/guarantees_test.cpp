// What holds for every call, whatever its keys.
#include <thread>

#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

Trial of_several_tiles(Trials& trials, const Family& family) {
  const std::size_t length = scaled_for(family[0], 18000);
  return family[0].takes == Takes::rows ? trials.of_rows(family, {1, length}, 20)
                                        : trials.of_segments(family, {length, 9}, length, 20);
}

using EveryCall = OnEachDevice;
INSTANTIATE_ON_DEVICES(EveryCall);

TEST_P(EveryCall, BreaksTiesTheSameWayEachTime) {
  Trials trials(device());
  for (const Family& family : all_families()) {
    if (family[0].operation != Operation::sort_pairs) continue;
    Trial trial = of_several_tiles(trials, family);
    trial.distribution = verify::Distribution::few;
    EXPECT_TRUE(passes_twice_alike(trial));
  }
}

TEST_P(EveryCall, LosesNothingToAComparatorThatIsNotStrict) {
  Trials trials(device());
  for (const Family& family : all_families()) {
    if (family[0].key.kind != KeyType::Kind::record) continue;
    Trial trial = of_several_tiles(trials, family);
    trial.distribution = verify::Distribution::few;
    trial.is_strict = false;
    EXPECT_TRUE(passes(trial));
  }
}

TEST_P(EveryCall, IgnoresAnUnreadEarlierError) {
  Trials trials(device());
  for (const Operation operation : {Operation::sort, Operation::argsort, Operation::top_k}) {
    const Experiment experiment(
        of_several_tiles(trials, {subject_of(operation, Takes::rows, "f32")}));
    ASSERT_NE(hipSetDevice(visible_devices()), hipSuccess);
    EXPECT_EQ(experiment.enqueue(), hipSuccess);
    static_cast<void>(hipGetLastError());
    EXPECT_TRUE(experiment.is_right());
  }
}

TEST_P(EveryCall, SeveralStreamsAtOnce) {
  Trials trials(device());
  const Stream streams[4];
  std::vector<Experiment> experiments;
  for (const Family& family : all_families())
    experiments.emplace_back(of_several_tiles(trials, family), streams[experiments.size() % 4]);
  for (const Experiment& experiment : experiments) ASSERT_EQ(experiment.enqueue(), hipSuccess);
  for (const Experiment& experiment : experiments) EXPECT_TRUE(experiment.is_right());
}

using HostThreads = WithDevice;

TEST_F(HostThreads, SortOnAllDevicesAtOnce) {
  constexpr int thread_count = 4;
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (int thread = 0; thread < thread_count; ++thread) {
    threads.emplace_back([thread] {
      ASSERT_EQ(hipSetDevice(thread % visible_devices()), hipSuccess);
      Trials trials(thread);
      for (const auto subjects : {sort_32_subjects, stable_32_subjects}) {
        for (const Family& family : subjects())
          EXPECT_TRUE(passes(of_several_tiles(trials, family)));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace hipladder::test
