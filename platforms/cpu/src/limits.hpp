// What a launch may ask of any device.
#pragma once

#include <cstddef>
#include <hip/cpu/abi.hpp>

namespace hipladder::cpu {

inline constexpr unsigned multiprocessor_threads = 2048;  // As HIP reports of CDNA and RDNA.
inline constexpr unsigned max_grid_x = 0x7fffffff;
inline constexpr unsigned max_grid_yz = 65535;  // The lowest among GPUs, so that kernels port.
inline constexpr unsigned narrowest_wave = 32;
inline constexpr std::size_t max_shared_bytes = shared_limit_of("gfx950");
inline constexpr std::size_t max_stack_bytes = std::size_t{128} << 10;
inline constexpr std::size_t memory_alignment = 256;
inline constexpr std::size_t page_bytes = 4096;  // What HSA aligns to.

}  // namespace hipladder::cpu
