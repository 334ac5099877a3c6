#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "common/hip/job_sample.hpp"
#include "common/memory_need.hpp"
#include "common/timing.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {
namespace {

using testing::HasSubstr;
using testing::Property;
using testing::Throws;

/// A runtime base that only writes down what it is asked, with a scripted clock.
class Recorder {
 public:
  void launch(const char* name) {
    log += name;
    launches_ += 2;
  }

  std::string log;

 protected:
  explicit Recorder(const Options& /*options*/) {}

  [[nodiscard]] static DeviceInfo device() { return {}; }
  void resize_scratch(std::size_t /*bytes*/) {}

  double time_on_device(const std::function<void()>& launch_work) {
    log += "[";
    launch_work();
    log += "] ";
    return clock_[runs_++ % clock_.size()];
  }

  std::size_t launches_ = 0;

 private:
  std::vector<double> clock_{900, 5, 1, 30};
  std::size_t runs_ = 0;
};

class Recorded : public JobSample<int, int, Recorder> {
 public:
  explicit Recorded(const Options& options)
      : JobSample({"recorded",
                   "",
                   {{{"plain", ""}, [](Recorder& gpu, int&) { gpu.launch("0"); }},
                    {{"tuned", ""}, [](Recorder& gpu, int&) { gpu.launch("1"); }},
                    {{"vendor", ""}, [](Recorder& gpu, int&) { gpu.launch("2"); }}}},
                  options, 0) {}

  using JobSample::gives_output;

 private:
  Problem set_up(Progress& /*progress*/) override { return {"", 1000, "keys"}; }

  void restore_input() override { launch("restore "); }

  Failure verify(std::size_t /*variant*/) override {
    log += "verify ";
    return {};
  }
};

Options choosing(const std::string& variants) {
  Options options;
  options.variants = variants;
  options.repeat = 3;
  return options;
}

TEST(Sample, TimesWarmRunsWithTheInputRestoredOutsideTheSpan) {
  Recorded sample(choosing("tuned"));
  const Report report = sample.run();
  EXPECT_EQ(sample.log, "restore [1] verify restore [1] restore [1] restore [1] verify ");
  ASSERT_EQ(report.variants.size(), 1U);
  EXPECT_EQ(report.variants[0].milliseconds, 5);
  EXPECT_EQ(report.variants[0].launches, 2U);
}

TEST(Sample, ClimbsTheLadderInOrderAndCountsNoLaunchesForTheVendor) {
  const Report report = Recorded(choosing("vendor,PLAIN,plain")).run();
  ASSERT_EQ(report.variants.size(), 2U);
  EXPECT_EQ(report.variants[0].name, "plain");
  EXPECT_EQ(report.variants[1].launches, std::nullopt);
}

TEST(Sample, TakesItsOutputFromTheHighestRungButTheVendors) {
  for (const auto& [variants, giver] : {std::pair{"all", 1U}, {"vendor,plain", 0}, {"vendor", 2}}) {
    const Recorded sample(choosing(variants));
    for (unsigned rung = 0; rung < 3; ++rung) EXPECT_EQ(sample.gives_output(rung), rung == giver);
  }
}

TEST(Report, GivesThroughputAndTheSpeedUpOverTheFirstRung) {
  Report report;
  report.problem = {"", 1e6, "keys"};
  report.variants = {{"plain", 36, 2.0, 1, 0, {}}, {"tuned", 1, 0.25, 1, 2048, {}}};
  EXPECT_THAT(to_table(report),
              testing::ContainsRegex("tuned +1 +250.0 us +4.0 Gkeys/s +8.00x +2.0 KiB +ok\n"));
}

TEST(Report, WarnsOfItsTimesOnlyOnTheCpu) {
  const auto table_on = [](const char* platform) {
    Report report;
    report.device.platform = platform;
    return to_table(report);
  };
  for (const char* platform : {"cpu", "hip-cpu"}) {
    EXPECT_THAT(table_on(platform), testing::ContainsRegex("rank nothing.*\nPASSED!\n$"));
  }
  for (const char* platform : {"amd", "nvidia"}) {
    EXPECT_THAT(table_on(platform), testing::Not(HasSubstr("rank nothing")));
  }
}

TEST(Report, KeepsAFileNameAsTextInJson) {
  Report report;
  report.facts = {{"input", std::string("a\"b\n\xff")}};
  EXPECT_THAT(to_json(report), HasSubstr("\"input\": \"a\\\"b\\n\xef\xbf\xbd\""));
}

TEST(Timing, TheMedianOfAnEvenCountIsBetweenTheMiddleTwo) { EXPECT_EQ(median({9, 1, 2, 4}), 3); }

TEST(MemoryNeed, CountsADeviceThatSharesTheHostsMemory) {
  const MemoryNeed need{"a job", 0, std::size_t{1} << 50};
  EXPECT_NO_THROW(require_memory(need, {need.device_bytes, false}));
  EXPECT_THAT(
      [&] {
        require_memory(need, {need.device_bytes, true});
      },
      Throws<Error>(Property(&Error::what, HasSubstr("a job needs 1024.0 TiB of host memory"))));
}

TEST(Report, KeepsItsColumnsApart) {
  Report report;
  report.problem = {"", 1e6, "keys"};
  report.variants = {{"slow", 1, 1e6, 1, 0, {}}, {"fast", 1, 1, 1, 0, {}}};
  EXPECT_THAT(to_table(report), HasSubstr("keys/s 1000000.00x "));
}

}  // namespace
}  // namespace hipladder
