#include "samples/custom_sort/rungs.hpp"

#include "kernels/custom_sort/1_functor.hpp"
#include "kernels/custom_sort/2_lambda.hpp"
#include "kernels/custom_sort/3_deque.hpp"

namespace hipladder::custom_sort {

std::vector<Rung> rungs() {
  return {
      {{"functor", "a vector, and a struct with operator()"}, sort_with_functor},
      {{"lambda", "a vector, and a device lambda"}, sort_with_lambda},
      {{"deque", "the functor again, through a deque's iterators"}, sort_deque},
  };
}

// The library plans by the size of a record, so one comparator answers for all.
std::size_t launch_count(std::size_t players) {
  return sort_launch_count<Player>(players, ByScoreThenTime{});
}

}  // namespace hipladder::custom_sort
