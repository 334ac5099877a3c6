#include "limits.hpp"
std::uint64_t hipladder::host::available_memory() { return 20ull << 30; }
