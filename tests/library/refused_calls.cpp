// Calls that must not compile. CMakeLists.txt picks one, and expects a single error that says why.
#include <hipladder/algorithm.hpp>

#include <list>
#include <string>
#include <vector>

bool is_less(int a, int b);

void make_the_call() {
#if defined(REFUSE_string_keys)
  std::vector<std::string> words;
  hipladder::sort(hipladder::on_device(0), words.begin(), words.end());
#elif defined(REFUSE_string_values)
  int key = 0;
  std::string value;
  static_cast<void>(hipladder::sort_pairs(&key, &value, 1));
#elif defined(REFUSE_const_range)
  const std::vector<int> keys;
  hipladder::sort(hipladder::on_device(0), keys.begin(), keys.end());
#elif defined(REFUSE_list)
  std::list<int> keys;
  hipladder::sort(hipladder::on_device(0), keys.begin(), keys.end());
#elif defined(REFUSE_host_function)
  int key = 0;
  static_cast<void>(hipladder::sort(&key, 1, is_less));
#endif
}
