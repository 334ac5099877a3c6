// Which AMD targets have which matrix instruction. The host reads this list to offer the rungs, and
// each GPU's compilation reads it to choose the instruction, so the two agree.
#pragma once

#include <string_view>

namespace hipladder::matrix_cores {

enum class Family { none, mfma, wmma3, wmma4 };

/// `target` is a GPU's name, or the compiler's for several GPUs, such as gfx11_generic.
constexpr Family family_of(std::string_view target) {
  const auto is_any = [target](auto... starts) { return ((target.rfind(starts, 0) == 0) || ...); };
  if (is_any("gfx908", "gfx90a", "gfx94", "gfx95", "gfx9_4_generic")) return Family::mfma;
  if (is_any("gfx110", "gfx115", "gfx11_generic")) return Family::wmma3;
  if (is_any("gfx117", "gfx11_7_generic", "gfx120", "gfx12_generic")) return Family::wmma4;
  return Family::none;
}

}  // namespace hipladder::matrix_cores
