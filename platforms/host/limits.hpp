#pragma once
#include <cstdint>
namespace hipladder::host {
std::uint64_t available_memory();
}
