// The AMD GPUs that a program is compiled for.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace hipladder::hipcc {

struct Gpu {
  std::string name;
  int wave_size;
};

/// Those that `--gpu` takes. `--offload-arch` takes any that clang knows.
inline constexpr std::array<std::string_view, 7> gpu_names{
    "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1151", "gfx1201"};

/// `target` may end in features, as gfx90a:xnack- does.
inline Gpu gpu_of(std::string_view target) {
  return {std::string(target.substr(0, target.find(':'))), target.rfind("gfx1", 0) == 0 ? 32 : 64};
}

inline Gpu default_gpu(int wave_size) { return gpu_of(wave_size == 32 ? "gfx1100" : "gfx942"); }

}  // namespace hipladder::hipcc
