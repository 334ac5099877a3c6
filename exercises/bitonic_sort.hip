// Write a sort, from nothing: a kernel, and the host code that allocates, copies, launches, copies
// back and frees. It must sort any number of keys, the greatest first.
//
// The flip-and-disperse network needs no padding, and a launch for each pass is fast enough. The
// check tries every list of up to six zeros and ones, and then more keys than a block has threads.
//
//   ./run hipcheck exercises/bitonic_sort.hip --max-transactions 90000
#include <algorithm>
#include <functional>

#include "exercise.hpp"

/// Returns the keys in falling order. There is at least one.
Numbers sort_on_gpu([[maybe_unused]] const Numbers& keys) {
  // Your code goes here, and your kernel above.
  return {};
}

int main() {
  std::vector<Numbers> lists;
  for (int length = 1; length <= 6; ++length) {
    for (int bits = 0; bits < 1 << length; ++bits) {
      Numbers& list = lists.emplace_back();
      for (int i = 0; i < length; ++i) list.push_back(bits >> i & 1);
    }
  }
  const int longest = 3000;
  lists.push_back(random_numbers(longest, 60000));
  for (int& key : lists.back()) key -= 30000;

  for (Numbers& list : lists) {
    const Numbers found = sort_on_gpu(list);
    std::sort(list.begin(), list.end(), std::greater<>{});
    if (&list != &lists.back() && is_right(found, list)) continue;
    std::printf("With a list of length %zu: ", list.size());
    return compare(found, list);
  }
}
