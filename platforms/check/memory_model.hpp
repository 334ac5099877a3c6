// The GPU memory that the profile counts for, and that hipcheck's page draws. docs/hipcheck.md says
// which parts of it are documented, and which are assumed.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace hipladder::checker {

inline constexpr std::size_t most_banks = 64;
inline constexpr std::size_t bank_bytes = 4;
inline constexpr std::size_t transaction_bytes = 64;

/// How shared memory serves one kind of instruction. It takes one group of lanes after another, so
/// only lanes of the same group can conflict.
struct Banking {
  unsigned banks;
  unsigned group_lanes;
  bool is_interleaved = false;  ///< Otherwise a group's lanes are neighbours.

  constexpr unsigned group_of(unsigned lane) const {
    if (!is_interleaved) return lane / group_lanes;
    // For each four lanes of 32.
    constexpr std::array<unsigned, 8> groups_of_8{0, 1, 2, 3, 1, 0, 3, 2};
    constexpr std::array<unsigned, 8> groups_of_16{0, 1, 1, 0, 1, 0, 0, 1};
    return lane / 32 * (32 / group_lanes) +
           (group_lanes == 8 ? groups_of_8 : groups_of_16)[lane % 32 / 4];
  }
};

/// For an access of 1 to 16 bytes in each lane. An atomic counts as a write.
constexpr Banking banking_of(std::string_view gpu, bool writes, std::size_t bytes) {
  const bool is_cdna4 = gpu == "gfx950";
  const bool is_rdna4 = gpu.substr(0, 5) == "gfx12";
  if (bytes <= 4) return is_cdna4 ? Banking{64, 64} : Banking{32, 32};
  if (bytes <= 8) return is_cdna4 && !writes ? Banking{64, 32} : Banking{32, 16};
  if (writes || is_rdna4) return {32, 8};
  return is_cdna4 && bytes > 12 ? Banking{64, 16, true} : Banking{32, 8, true};
}

}  // namespace hipladder::checker
