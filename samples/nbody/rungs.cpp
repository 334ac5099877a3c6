#include "kernels/nbody/1_naive.hpp"
#include "kernels/nbody/2_rsqrt.hpp"
#include "kernels/nbody/3_tiled.hpp"
#include "kernels/nbody/4_tuned.hpp"

namespace hipladder::nbody {

RungTable<Job> ladder() {
  // clang-format off
  const std::vector<Rung<Job>> rungs{
      {{"naive", "a thread for each body"},            leapfrog<kick_by_division>},
      {{"rsqrt", "no square root and no division"},    leapfrog<kick_by_rsqrt>},
      {{"tiled", "the other bodies in shared memory"}, leapfrog<kick_by_tiles>},
      {{"tuned", "several bodies for each thread"},    leapfrog<kick_several, own_bodies>},
  };
  // clang-format on
  return {"nbody", "Collides two galaxies, in which every body pulls every other.", rungs};
}

}  // namespace hipladder::nbody
