#include "kernels/custom_sort/1_functor.hpp"
#include "kernels/custom_sort/2_lambda.hpp"
#include "kernels/custom_sort/3_deque.hpp"
#include "kernels/custom_sort/job.hpp"

namespace hipladder::custom_sort {

template <typename Players, void (*sort_players)(int, Players&, bool)>
void sort_by(HipSample& gpu, Job& job) {
  auto& players = std::get<Players>(job.players);
  try {
    sort_players(job.device, players, job.increasing);
  } catch (const DeviceError& error) {
    check(error.status(), "hipladder::sort");
  }
  // The library plans by the size of a record, so one comparator answers for all.
  gpu.launched(hipSuccess, sort_launch_count<Player>(players.size(), ByScoreThenTime{}));
}

RungTable<Job> ladder() {
  // clang-format off
  const std::vector<Rung<Job>> rungs{
      {{"functor", "a vector, and a struct with operator()"},         sort_by<Vector, sort_with_functor>},
      {{"lambda",  "a vector, and a device lambda"},                  sort_by<Vector, sort_with_lambda>},
      {{"deque",   "the functor again, through a deque's iterators"}, sort_by<Deque, sort_deque>},
  };
  // clang-format on
  return {"custom_sort", "Sorts records by two fields, with a call that reads like std::sort.",
          rungs};
}

}  // namespace hipladder::custom_sort
