#include "bench/torch_bridge/c_api.hpp"

using Key = hip_bfloat16;
HIPLADDER_C_API(bf16)
