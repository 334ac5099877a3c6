#include <gtest/gtest.h>

#include <cstdint>

#include "platforms/host/error.hpp"
#include "samples/bitonic_sort/sample.hpp"
#include "tests/support/devices.hpp"

namespace hipladder {
namespace {

TEST(VendorScratch, HoldsOneSpareCopyOfTheKeysAndNotTwo) {
  constexpr std::size_t length = 1 << 24;
  constexpr std::size_t bytes = length * sizeof(std::uint32_t);
  try {
    const std::size_t scratch = std::get<0>(bitonic::ladder())
                                    .rungs.back()
                                    .scratch_bytes({nullptr, length, true, 0, 0, {}});
    EXPECT_GE(scratch, bytes);
    EXPECT_LT(scratch, 2 * bytes);
  } catch (const Error& error) {
    if (visible_devices() > 0) throw;
    GTEST_SKIP() << "this rocPRIM needs a GPU to tell the size: " << error.what();
  }
}

}  // namespace
}  // namespace hipladder
