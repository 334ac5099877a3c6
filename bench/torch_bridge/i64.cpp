#include "bench/torch_bridge/c_api.hpp"

using Key = std::int64_t;
HIPLADDER_C_API(i64)
