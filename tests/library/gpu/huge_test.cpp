// Sizes that only a GPU gets through. Leave them out under a sanitizer: --gtest_filter=-Huge*
#include <algorithm>
#include <array>
#include <cstdint>

#include "platforms/describe.hpp"
#include "tests/library/harness/experiment.hpp"
#include "tests/support/devices.hpp"

namespace hipladder::test {
namespace {

using Counts = std::array<std::size_t, 256>;

bool device_has_room(std::size_t bytes) {
  std::size_t free = 0;
  std::size_t total = 0;
  HIP_CHECK(hipMemGetInfo(&free, &total));
  return free > bytes + bytes / 8;
}

class Huge : public OnEachDevice {
 protected:
  void SetUp() override {
    if (platform::runs_on_host()) GTEST_SKIP() << "only a GPU is fast enough";
    OnEachDevice::SetUp();
  }
};
INSTANTIATE_ON_DEVICES(Huge);

/// Sorts rows of bytes, which pass through the host a piece at a time.
void expect_each_row_keeps_its_keys(Rows rows) {
  constexpr std::size_t piece = std::size_t{1} << 26;
  const std::size_t total = rows.count * rows.length;
  if (!device_has_room(total)) GTEST_SKIP() << "the device has too little memory";
  const Stream stream;
  const DeviceBuffer<unsigned char> keys(total);
  const auto for_each_piece = [&](auto visit) {
    for (std::size_t row = 0; row < rows.count; ++row) {
      for (std::size_t column = 0; column < rows.length; column += piece)
        visit(row, column, keys.data() + row * rows.length + column,
              std::min(piece, rows.length - column));
    }
  };

  std::vector<Counts> unseen(rows.count);
  for_each_piece([&](std::size_t row, std::size_t column, unsigned char* to, std::size_t size) {
    const Bytes bytes = random_bytes(size, row + column);
    for (const unsigned char key : bytes) ++unseen[row][key];
    copy(to, bytes.data(), size, hipMemcpyHostToDevice, stream);
  });

  Call call;
  call.keys = keys.data();
  call.rows = rows;
  call.stream = stream.get();
  ASSERT_EQ(subject_of(Operation::sort, Takes::rows, "u8").call(call), hipSuccess);

  for_each_piece([&](std::size_t row, std::size_t column, unsigned char* from, std::size_t size) {
    Bytes expected;
    for (std::size_t key = 0; key < unseen[row].size(); ++key) {
      const std::size_t run = std::min(unseen[row][key], size - expected.size());
      expected.insert(expected.end(), run, static_cast<unsigned char>(key));
      unseen[row][key] -= run;
    }
    Bytes found(size);
    copy(found.data(), from, size, hipMemcpyDeviceToHost, stream);
    ASSERT_TRUE(found == expected) << "row " << row << ", from column " << column;
  });
}

TEST_P(Huge, RowsOfMoreThan2To32KeysInAll) { expect_each_row_keeps_its_keys({4400, 1000003}); }

TEST_P(Huge, OneRowOfMoreThan2To32Keys) {
  expect_each_row_keeps_its_keys({1, (std::size_t{1} << 32) + 100003});
}

// Past this length, a key and its index no longer share one word.
TEST_P(Huge, ArgsortOfARowPast2To29Keys) {
  constexpr std::size_t length = (std::size_t{1} << 29) + 1001;
  if (!device_has_room(6 * length)) GTEST_SKIP() << "the device has too little memory";
  // An odd multiplier scatters the keys, and they can be recomputed from their index.
  const auto key_at = [](std::uint32_t index) {
    return static_cast<std::uint16_t>(index * 2654435761U >> 16);
  };
  std::vector<std::uint16_t> host_keys(length);
  for (std::uint32_t i = 0; i < length; ++i) host_keys[i] = key_at(i);

  const Stream stream;
  const DeviceBuffer<std::uint16_t> keys(host_keys, stream);
  const DeviceBuffer<std::uint32_t> indices(length);
  Call call;
  call.keys = keys.data();
  call.companions = indices.data();
  call.rows = {1, length};
  call.stream = stream.get();
  ASSERT_EQ(subject_of(Operation::argsort, Takes::rows, "u16").call(call), hipSuccess);

  // Pairs of the input that rise strictly, and are as many as it has, are all of them.
  host_keys = keys.download(stream);
  const std::vector<std::uint32_t> found = indices.download(stream);
  const auto pair_at = [&](std::size_t i) { return std::pair{host_keys[i], found[i]}; };
  for (std::size_t i = 0; i < length; ++i) {
    const bool is_of_input = found[i] < length && host_keys[i] == key_at(found[i]);
    if (!is_of_input || (i > 0 && pair_at(i - 1) >= pair_at(i))) FAIL() << "wrong at " << i;
  }
}

// Each further stage brings turns of other widths, and each width is a kernel of its own.
TEST_P(Huge, ArraysOfMillions) {
  Trials trials(device());
  for (const Family& family : all_families()) {
    if (family[0].takes == Takes::segments) continue;
    for (const std::size_t length : {1U << 18, (1U << 20) + 1, 9000001U}) {
      Trial trial = trials.of_rows(family, {1, scaled_for(family[0], length)}, 64);
      trial.distribution = verify::Distribution::bits;
      ASSERT_TRUE(passes(trial));
    }
  }
}

// Hundreds of blocks run at once here, so a look-back meets tiles in every phase.
TEST_P(Huge, ArgsortByCountingOfThousandsOfTiles) {
  Trials trials(device());
  Trial trial = trials.of_rows({subject_of(Operation::argsort, Takes::rows, "f16")}, {2, 13000001});
  trial.has_scratch = true;
  trial.distribution = verify::Distribution::bits;
  ASSERT_TRUE(passes(trial));
}

TEST_P(Huge, ArraysOfMillionsWithScratch) {
  Trials trials(device());
  for (const Family& family : all_families()) {
    if (!family[0].partitions) continue;
    Trial trial = trials.of_rows(family, {1, 9000001});
    trial.has_scratch = true;
    trial.distribution = verify::Distribution::bits;
    ASSERT_TRUE(passes_twice_alike(trial));
    trials.add_outliers(trial, verify::Distribution::extremes, 4);
    ASSERT_TRUE(passes_twice_alike(trial));
  }
}

}  // namespace
}  // namespace hipladder::test
