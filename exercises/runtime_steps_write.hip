// Write a kernel, and the host code that runs it. Return how many different keys there are. A key
// is from 1 to two billion, which is too many for a counter each, and the limit on transactions is
// too low to compare every pair. So build a hash table in global memory: an array of zeros, with
// twice as many slots as there are keys. Each thread tries to claim slot key % slots for its key.
// If another key has that slot, the thread tries the next, and after the last slot the first.
//
//   ./run hipcheck exercises/runtime_steps_write.hip --max-transactions 8000
#include <set>

#include "exercise.hpp"

int count_different([[maybe_unused]] const Numbers& keys) { return 0; }

int main() {
  const int length = 3001;
  Numbers keys = random_numbers(length, 2000);
  for (int& key : keys) key = 1 + key * (key + 7) * 497;
  const std::set<int> different(keys.begin(), keys.end());

  return compare({count_different(keys)}, {static_cast<int>(different.size())});
}
