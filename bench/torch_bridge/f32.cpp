#include "bench/torch_bridge/c_api.hpp"

using Key = float;
HIPLADDER_C_API(f32)
