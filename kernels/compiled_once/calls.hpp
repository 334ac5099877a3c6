// Several samples call the same sorts of the library, which take most of their time to compile. So
// our build compiles those once, in this folder. A file that is compiled alone has its own copy.
#pragma once

#include <hipladder/sort.hpp>

#include <cstdint>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and keywords.
#define HIPLADDER_SORT(prefix, Key, Order) \
  prefix void plan_sort(RealRun&, Key*, NoValue*, PitchedRows, Order)
#define HIPLADDER_ARGSORT(prefix, Key, Order) \
  prefix void plan_argsort(RealRun&, Key*, Integers, PitchedRows, Order)

#define HIPLADDER_BOTH_WAYS(call, prefix, Key) \
  call(prefix, Key, Ascending);                \
  call(prefix, Key, Descending)
#define HIPLADDER_FOR_EACH_KEY(call, prefix)        \
  HIPLADDER_BOTH_WAYS(call, prefix, std::uint32_t); \
  HIPLADDER_BOTH_WAYS(call, prefix, std::int32_t);  \
  HIPLADDER_BOTH_WAYS(call, prefix, float);         \
  HIPLADDER_BOTH_WAYS(call, prefix, std::uint64_t); \
  HIPLADDER_BOTH_WAYS(call, prefix, std::int64_t);  \
  HIPLADDER_BOTH_WAYS(call, prefix, double)
// NOLINTEND(bugprone-macro-parentheses)

namespace hipladder::detail {

#ifdef HIPLADDER_SORT_IS_COMPILED
HIPLADDER_FOR_EACH_KEY(HIPLADDER_SORT, extern template);
#endif
#ifdef HIPLADDER_ARGSORT_IS_COMPILED
HIPLADDER_FOR_EACH_KEY(HIPLADDER_ARGSORT, extern template);
#endif

}  // namespace hipladder::detail
