// The rungs' kernels, and the checks that stand over them.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "kernels/bitonic_sort/1_stage_pass.hpp"
#include "kernels/bitonic_sort/7_registers.hpp"
#include "samples/bitonic_sort/sample.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/program.hpp"
#include "verify/rank.hpp"

namespace hipladder::bitonic {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using Key = std::uint32_t;

RungTable<Job<Key>> table() { return std::get<RungTable<Job<Key>>>(ladder()); }

/// Runs one rung on any keys, without the sample's timing and reference.
class BareRung : public HipSample {
 public:
  BareRung(const Options& options, Rung<Job<Key>> rung, std::size_t length, unsigned workgroup)
      : HipSample(options),
        rung_(rung),
        keys_(length_for(rung, length)),
        job_{keys_.data(), keys_.size(), true, 3, workgroup} {
    resize_scratch(rung.scratch_bytes(job_));
  }

  std::vector<Key> sort(std::vector<Key> keys) {
    const std::size_t length = keys.size();
    keys.resize(keys_.size(), last_key<Key>(true));
    keys_.upload(keys, stream());
    Job<Key> job = job_;
    rung_.run(*this, job);
    keys.resize(length);
    copy(keys.data(), job.keys, length, hipMemcpyDeviceToHost, stream());
    return keys;
  }

 private:
  Rung<Job<Key>> rung_;
  DeviceBuffer<Key> keys_;
  Job<Key> job_;
};

class Rungs : public OnEachDevice {
 protected:
  Rungs() {
    options.device = device();
    options.repeat = 1;
    settings.distribution = verify::Distribution::bits;
  }

  void expect_sorted(std::size_t length) {
    settings.length = length;
    const Report report = program_of<BitonicSort>(ladder()).run(options, settings);
    EXPECT_TRUE(report.passed()) << to_table(report);
  }

  Options options;
  Settings settings;
};

INSTANTIATE_ON_DEVICES(Rungs);

// A network that sorts every list of zeros and ones sorts everything.
TEST_P(Rungs, SortEveryZeroOneInput) {
  auto rungs = table().rungs;
  // So few keys reach the big steps of `registers` only if its tiles are tiny.
  rungs.push_back({{"registers, with tiles of 4 keys", ""}, sort_in_registers<Key, 2, 1>});
  for (const auto& rung : rungs) {
    for (const auto& [length, workgroup] : {std::pair{8U, 4U}, std::pair{10U, 2U}}) {
      BareRung bare(options, rung, length, workgroup);
      for (unsigned bits = 0; bits < 1U << length; ++bits) {
        std::vector<Key> keys(length);
        for (unsigned i = 0; i < length; ++i) keys[i] = bits >> i & 1;
        std::vector<Key> expected = keys;
        std::sort(expected.begin(), expected.end());
        ASSERT_EQ(bare.sort(keys), expected) << rung.name << ", input " << bits;
      }
    }
  }
}

TEST_P(Rungs, AssumeNoWaveSize) {
  std::vector<Key> rising(64);
  std::iota(rising.begin(), rising.end(), 0);
  for (const auto& rung : table().rungs) {
    EXPECT_EQ(BareRung(options, rung, 64, 32).sort({rising.rbegin(), rising.rend()}), rising)
        << rung.name;
  }
}

TEST_P(Rungs, SortShortLists) {
  settings.workgroup = 2;
  for (std::size_t length = 0; length <= 18; ++length) expect_sorted(length);
}

TEST_P(Rungs, SortLengthsAroundEachTileSize) {
  for (const std::size_t tile : {64, 128, 1024, 2048, 4096, 8192}) {
    for (const std::size_t length : {tile - 1, tile, tile + 1}) expect_sorted(length);
  }
}

TEST_P(Rungs, SortEveryTypeAndDistributionBothWays) {
  settings.workgroup = 128;
  for (const auto& type : key_type_names) {
    for (const auto& distribution : verify::distribution_names) {
      for (const bool increasing : {true, false}) {
        settings.type = type.second;
        settings.distribution = distribution.second;
        settings.increasing = increasing;
        expect_sorted(301);
      }
    }
  }
}

TEST_F(WithDevice, KeysPastTheReachOfTheReferenceNetworkAreCheckedToo) {
  const ScratchFolder folder;
  auto tables = ladder();
  std::get<0>(tables).rungs = {{{"idle", ""}, [](HipSample&, Job<Key>&) {}}};
  const std::string length = std::to_string(verify::max_network_length + 1);
  const auto run_on = [&](const char* distribution) {
    return run_sample(program_of<BitonicSort>(tables),
                      {"-n", length.c_str(), "--distribution", distribution, "--repeat", "1"});
  };
  EXPECT_EQ(run_on("sorted").exit_code, 0);
  EXPECT_THAT(run_on("reversed").out, HasSubstr("idle: index 0: found 4194304, expected 0"));
}

TEST_P(Rungs, SortWithEveryWorkgroup) {
  options.variants = "shared,wave";
  for (settings.workgroup = 1; settings.workgroup <= 1024; settings.workgroup *= 2) {
    expect_sorted(5 * settings.workgroup + 3);
  }
}

TEST_P(Rungs, RegistersSortsStagesOfSeveralBigSteps) {
  options.variants = "registers";
  settings.type = KeyType::f64;
  settings.increasing = false;
  expect_sorted(300001);
}

TEST_P(Rungs, PingPongSortsOnAnySurface) {
  options.variants = "ping-pong";
  for (const auto& [width, height] : {std::pair{1, 300}, {300, 1}, {7, 9}, {257, 3}, {16, 16}}) {
    settings.width = width;
    settings.height = height;
    expect_sorted(width * height);
  }
}

// Or a NaN of the input could sort after the padding, and be lost.
TEST(Padding, IsTheKeyThatTheKernelsSortLast) {
  for (const auto& type : key_type_names) {
    with_key_type(type.second, [&](auto key) {
      using Any = decltype(key);
      for (const bool increasing : {true, false}) {
        EXPECT_EQ(verify::rank_of(last_key<Any>(increasing), increasing), verify::last_rank<Any>);
      }
    });
  }
}

// Rungs with a planted fault.

__global__ void overwrite(Key* key, Key value) { *key = value; }

void sort_then_corrupt(HipSample& gpu, Job<Key>& job) {
  sort_by_stage_pass(gpu, job);
  gpu.launch(overwrite, 1, 1, 0, job.keys + 2, Key{77});
}

/// Still in order, but a key is lost.
void sort_then_duplicate(HipSample& gpu, Job<Key>& job) {
  sort_by_stage_pass(gpu, job);
  gpu.launch(overwrite, 1, 1, 0, job.keys + 2, Key{1});
}

void sort_only_once(HipSample& gpu, Job<Key>& job) {
  static unsigned runs = 0;
  if (runs++ % 2 == 0) sort_by_stage_pass(gpu, job);
}

void skip_last_comparator_of_stage_1(HipSample& gpu, Job<Key>& job) {
  for (unsigned stage = 0; stage < 3; ++stage) {
    for (unsigned pass = 0; pass <= stage; ++pass) {
      gpu.launch(stage_pass<Key>, 1, 64, 0, job.keys, stage == 1 ? 3 : 4, stage, pass, true);
      job.after_pass(stage, pass);
    }
  }
}

class FaultyRung : public WithDevice {
 protected:
  static Outcome run_with(void (*sort)(HipSample&, Job<Key>&),
                          std::vector<const char*> flags = {}) {
    auto tables = ladder();
    auto& rungs = std::get<RungTable<Job<Key>>>(tables).rungs;
    rungs = {rungs.front(), {{"faulty", ""}, sort}};
    rungs.back().is_padded = true;
    put("keys.txt", "7 6 5 4 0 1 2 3");
    flags.insert(flags.end(), {"--input", "keys.txt", "--type", "u32", "--repeat", "1"});
    return run_sample(program_of<BitonicSort>(tables), flags);
  }

 private:
  ScratchFolder folder_;
};

TEST_F(FaultyRung, ExitsWithOneAndNamesTheFirstWrongKey) {
  const Outcome outcome = run_with(sort_then_corrupt);
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, EndsWith("faulty: index 2: found 77, expected 2\nFAILED\n"));
}

TEST_F(FaultyRung, IsCaughtThoughItsResultIsInOrder) {
  const Outcome outcome = run_with(sort_then_duplicate, {"--json"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr(R"("failure": "index 2: found 1, expected 2")"));
}

TEST_F(FaultyRung, IsCaughtThoughItsFirstRunIsRight) {
  EXPECT_THAT(run_with(sort_only_once).out, HasSubstr("faulty: index 0: found 7, expected 0"));
}

TEST_F(FaultyRung, LeavesTheOutputFileAsItWas) {
  put("sorted.txt", "precious");
  EXPECT_EQ(run_with(sort_then_corrupt, {"--output", "sorted.txt"}).exit_code, 1);
  EXPECT_EQ(bytes_of("sorted.txt"), "precious");
}

TEST_F(FaultyRung, IsTracedToItsFirstWrongComparator) {
  const Outcome outcome = run_with(skip_last_comparator_of_stage_1, {"--trace"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("faulty: stage 1, pass 0, comparator 3 (keys 5 and 7): "
                                     "found 1 and 2, expected 2 and 1"));
}

}  // namespace
}  // namespace hipladder::bitonic
