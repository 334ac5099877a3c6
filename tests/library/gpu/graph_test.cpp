// A graph can capture every call, so none allocates or synchronises.
#include "tests/library/gpu/replay.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

class Graph : public OnEachDevice {
 protected:
  Trial of_floats(Operation operation, Rows rows, std::size_t k = 0) {
    return trials.of_rows({subject_of(operation, Takes::rows, "f32")}, rows, k);
  }

  Trials trials{device()};
};
INSTANTIATE_ON_DEVICES(Graph);

TEST_P(Graph, ReplaysASortOfRows) {
  expect_right_on_replay(of_floats(Operation::sort, {501, 128}));
}

// On an H100: one block, a cluster, a cooperative grid, a tile past 48 KB, and many launches.
TEST_P(Graph, ReplaysEachKindOfLaunch) {
  for (const Rows rows : {Rows{1, 1000}, Rows{1, 4000}, Rows{1, 10000}, Rows{3, 2000},
                          Rows{1, 100000}, Rows{20, 16000}, Rows{1, 600000}}) {
    expect_right_on_replay(of_floats(Operation::sort, rows));
  }
}

TEST_P(Graph, ReplaysAnArgsort) {
  expect_right_on_replay(of_floats(Operation::argsort, {501, 128}));
  expect_right_on_replay(of_floats(Operation::argsort, {2, 70000}));
}

TEST_P(Graph, ReplaysEachRouteOfTopK) {
  expect_right_on_replay(of_floats(Operation::top_k, {501, 128}, 8));
  expect_right_on_replay(of_floats(Operation::top_k, {2, 100000}, 128));
  expect_right_on_replay(of_floats(Operation::top_k, {2, 20000}, 5000));
}

TEST_P(Graph, ReplaysSegmentsAndBulkyKeys) {
  expect_right_on_replay(trials.of_segments({subject_of(Operation::sort, Takes::segments, "f32")},
                                            {7, 0, 40000, 900}, 50000));
  expect_right_on_replay(
      trials.of_rows({subject_of(Operation::argsort, Takes::rows, "record264")}, {2, 300}));
}

// The second replay meets the counters that the first left in the scratch.
TEST_P(Graph, ReplaysAPartitionOfPitchedRows) {
  for (const Operation operation : {Operation::sort, Operation::sort_pairs, Operation::argsort}) {
    Trial trial = of_floats(operation, {2, 20000});
    trial.pitch = 20003;
    trial.division = Division{4, 50};
    expect_right_on_replay(trial);
  }
}

TEST_P(Graph, ReplaysASelectionAndTopKOfSegments) {
  expect_right_on_replay(of_floats(Operation::top_k, {1, 50000}, 9000));
  expect_right_on_replay(trials.of_segments({subject_of(Operation::top_k, Takes::segments, "f32")},
                                            {7, 0, 20000, 900}, 20000, 300));
}

}  // namespace
}  // namespace hipladder::test
