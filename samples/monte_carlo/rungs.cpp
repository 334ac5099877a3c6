#include "kernels/monte_carlo/1_naive.hpp"
#include "kernels/monte_carlo/2_reduced.hpp"
#include "kernels/monte_carlo/3_fused.hpp"
#include "kernels/monte_carlo/4_tuned.hpp"
#include "kernels/vendor_random.hpp"
#include "verify/applications/asian_option.hpp"

namespace hipladder::monte_carlo {

/// A template, so that the vendor's kernel is compiled only where there is one.
template <typename VendorWords>
RungTable<Job> ladder_with() {
  // clang-format off
  std::vector<Rung<Job>> rungs{
      {{"naive",   "the random numbers in global memory"},  price_naively, bytes_of_normals},
      {{"reduced", "sums in registers, and few atomics"},   price_reduced, bytes_of_normals},
      {{"fused",   "each number made when it is needed"},   price_fused<PathWords, Precise>},
      {{"tuned",   "the hardware's exp, log, sin and cos"}, price_fused<PathWords, Fast>},
  };
  // clang-format on
  if constexpr (vendor::has_random) {
    rungs.push_back({{"vendor", vendor::random_name}, price_fused<VendorWords, Fast>});
  }
  return {"monte_carlo", "Prices an Asian option from random paths, with an error bar.", rungs};
}

RungTable<Job> ladder() { return ladder_with<vendor::PathWords>(); }

std::vector<unsigned> philox_on_device(HipSample& gpu, const verify::PhiloxVector& input) {
  const auto& [a, b, c, d] = input.counter;
  const DeviceBuffer<unsigned> words(4);
  gpu.launch(scramble_one, 1, 1, 0, Quad<unsigned>{{a, b, c, d}}, input.seed, words.data());
  return words.download(gpu.stream());
}

}  // namespace hipladder::monte_carlo
