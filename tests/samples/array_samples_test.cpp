// The samples that fill in an array: their rungs, their verification and their limits.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "kernels/prefix_sum/7_window.hpp"
#include "platforms/host/error.hpp"
#include "samples/convolution/sample.hpp"
#include "samples/histogram/sample.hpp"
#include "samples/matrix_cores/sample.hpp"
#include "samples/matrix_multiply/sample.hpp"
#include "samples/matrix_transpose/sample.hpp"
#include "samples/prefix_sum/sample.hpp"
#include "samples/reduction/sample.hpp"
#include "samples/vector_add/sample.hpp"
#include "tests/support/sample_runs.hpp"

namespace hipladder {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Optional;

class ArraySamples : public SampleRuns {};
INSTANTIATE_ON_DEVICES(ArraySamples);

TEST_P(ArraySamples, VectorAdd) {
  expect_passes("vector_add", {"-n 0", "-n 1", "-n 4", "-n 1023", "-l 12", "-n 70002"});
}

TEST_P(ArraySamples, MatrixTranspose) {
  expect_passes("matrix_transpose",
                {"--rows 1 --columns 1", "--rows 1 --columns 200", "--rows 200 --columns 1",
                 "--rows 64 --columns 128", "--rows 129 --columns 95"});
}

TEST_P(ArraySamples, Reduction) {
  expect_passes("reduction", {"-n 0", "-n 1", "-n 65", "-n 4095", "-l 13", "-n 12289",
                              "-n 3000001 --variant tuned"});
}

TEST_P(ArraySamples, Histogram) {
  expect_passes("histogram", {"-n 0", "-n 1", "-n 15", "-l 4", "-n 70001 --distribution few",
                              "-n 70001 --distribution equal", "-n 1000003 --variant wide,tuned"});
}

TEST_P(ArraySamples, PrefixSum) {
  // 65537 numbers take three levels of blocks.
  expect_passes("prefix_sum", {"-n 0", "-n 1", "-n 257", "-n 8191", "-l 14", "-n 65537",
                               "-n 1000002 --variant tuned"});
}

TEST_P(ArraySamples, Convolution) {
  expect_passes(
      "convolution --filter random",
      {"--width 1 --height 1", "--width 3 --height 70 --radius 4",
       "--width 132 --height 37 --radius 1", "--width 132 --height 37", "--width 131 --height 9",
       "--width 12 --height 33 --radius 3", "--width 260 --height 2 --radius 4"});
}

TEST_P(ArraySamples, MatrixMultiply) {
  expect_passes(
      "matrix_multiply",
      {"-n 1", "--rows 128 --columns 256 --depth 48", "--rows 130 --columns 67 --depth 35",
       "--rows 5 --columns 132 --depth 20", "--rows 2 --columns 3 --depth 5000"});
}

TEST_P(ArraySamples, MatrixCores) {
  if (run_command("matrix_cores -n 1 --variant tuned").exit_code == 2) {
    GTEST_SKIP() << "the device has no matrix cores";
  }
  expect_passes(
      "matrix_cores",
      {"-n 1", "--rows 128 --columns 256 --depth 96", "--rows 130 --columns 67 --depth 35",
       "--rows 5 --columns 132 --depth 40", "--rows 2 --columns 3 --depth 500"});
}

TEST(MatrixCores, LeavesOnlyTheFirstRungToAGpuWithoutThem) {
  DeviceInfo gpu;
  gpu.platform = "amd";
  const auto rungs_on = [&](const char* architecture, const char* chosen) {
    gpu.architecture = architecture;
    Options options;
    options.variants = chosen;
    return matrix_cores::rungs_on(gpu, matrix_cores::ladder(), options).rungs.size();
  };
  for (const char* with : {"gfx90a:xnack-", "gfx942", "gfx950", "gfx1100", "gfx1151", "gfx1201"}) {
    EXPECT_GE(rungs_on(with, "tuned"), 5U) << with;
  }
  EXPECT_EQ(rungs_on("gfx906", "all"), 1U);
  EXPECT_EQ(rungs_on("gfx1030", "naive"), 1U);
  EXPECT_THAT([&] { rungs_on("gfx1030", "tuned"); },
              testing::ThrowsMessage<Error>(HasSubstr("has no matrix cores")));
}

constexpr unsigned look_back_threads = 128;

__global__ void look_back_from(const prefix_sum::Status* statuses, unsigned tile, unsigned* sums) {
  sums[threadIdx.x] = prefix_sum::look_back<look_back_threads>(statuses, tile);
}

// With few cores, few tiles are unfinished at once, so a real run never looks far.
TEST_P(ArraySamples, LookBackStopsAtTheNearestRunningTotal) {
  constexpr unsigned tile = 300;
  const Stream stream;
  const DeviceBuffer<unsigned> sums(look_back_threads);
  for (const unsigned finished : {0, 1, 43, 171, 172, 173, 268, 299, 300}) {
    std::vector<prefix_sum::Status> statuses;
    unsigned sum = 0;
    for (const unsigned total : verify::random_words(tile, finished)) {
      sum += total;
      statuses.push_back(statuses.size() < finished ? prefix_sum::running_total | sum
                                                    : prefix_sum::own_total | total);
    }
    const DeviceBuffer<prefix_sum::Status> on_device(statuses, stream);
    hipLaunchKernelGGL(look_back_from, dim3(1), dim3(look_back_threads), 0, stream.get(),
                       on_device.data(), tile, sums.data());
    EXPECT_THAT(sums.download(stream), testing::Each(sum)) << finished << " had finished";
  }
}

/// Runs the bottom rung, and after it two bad ones: one writes nothing, and one changes a bit.
template <typename TheSample, auto make_ladder, std::size_t index>
void expect_rejections(std::vector<const char*> flags, const std::string& place) {
  auto ladder = make_ladder();
  ladder.rungs = {ladder.rungs.front()};
  ladder.rungs.push_back({{"idle", ""}, [](HipSample&, auto&) {}});
  const auto corrupt = [](HipSample& gpu, auto& job) {
    make_ladder().rungs[1].run(gpu, job);
    auto* const word = reinterpret_cast<unsigned*>(job.output + index);
    unsigned bits = 0;
    copy(&bits, word, 1, hipMemcpyDefault, gpu.stream());
    bits ^= 1U << 16;  // Under a hundredth of a float.
    copy(word, &bits, 1, hipMemcpyDefault, gpu.stream());
  };
  ladder.rungs.push_back({{"corrupt", ""}, corrupt, ladder.rungs[0].scratch_bytes});

  flags.insert(flags.end(), {"--repeat", "1"});
  const Outcome outcome = run_sample(program_of<TheSample>(ladder), flags);
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("  ok\nidle"), HasSubstr("\nidle: index 0"),
                                 HasSubstr("\ncorrupt: " + place + ": found "),
                                 HasSubstr(", expected "), EndsWith("FAILED\n")));
}

class WrongResult : public WithDevice {
  ScratchFolder folder_;
};

TEST_F(WrongResult, OfVectorAdd) {
  expect_rejections<vector_add::VectorAdd, vector_add::ladder, 99>({"-n", "100"}, "index 99");
}

TEST_F(WrongResult, OnTheHostIsNotMendedByTheRunBefore) {
  auto ladder = vector_add::ladder();
  ladder.rungs[1].run = [](HipSample&, vector_add::Job& job) { job.output = job.host_sums; };
  const Outcome outcome = run_sample(program_of<vector_add::VectorAdd>(ladder), {"-n", "9"});
  EXPECT_THAT(outcome.out, HasSubstr("streams: index 0: found nan"));
}

TEST_F(WrongResult, OfMatrixTranspose) {
  expect_rejections<matrix_transpose::MatrixTranspose, matrix_transpose::ladder, 13>(
      {"--rows", "5", "--columns", "7"}, "index 13 (row 2, column 3)");
}

TEST_F(WrongResult, OfReduction) {
  expect_rejections<reduction::Reduction, reduction::ladder, 0>({"-n", "300"}, "index 0");
}

TEST_F(WrongResult, OfHistogramLeavesTheOutputWhole) {
  put("counts.txt", "old");
  expect_rejections<histogram::Histogram, histogram::ladder, 255>(
      {"-n", "300", "--output", "counts.txt"}, "index 255");
  EXPECT_EQ(bytes_of("counts.txt"), "old");
}

TEST_F(WrongResult, OfPrefixSum) {
  expect_rejections<prefix_sum::PrefixSum, prefix_sum::ladder, 299>({"-n", "300"}, "index 299");
}

TEST_F(WrongResult, OfConvolutionLeavesTheOutputWhole) {
  put("out.png", "old");
  expect_rejections<convolution::Convolution, convolution::ladder, 17>(
      {"--width", "6", "--height", "3", "--output", "out.png"}, "index 17 (row 2, column 5)");
  EXPECT_EQ(bytes_of("out.png"), "old");
}

TEST_F(WrongResult, OfMatrixMultiply) {
  expect_rejections<matrix_multiply::MatrixMultiply, matrix_multiply::ladder, 21>(
      {"-n", "20"}, "index 21 (row 1, column 1)");
}

TEST_F(WrongResult, OfMatrixCores) {
  if (run_command("matrix_cores -n 1 --variant wave").exit_code == 2) {
    GTEST_SKIP() << "the device has no matrix cores";
  }
  expect_rejections<matrix_cores::MatrixCores, matrix_cores::ladder, 21>(
      {"-n", "20"}, "index 21 (row 1, column 1)");
}

class ArrayPrograms : public WithDevice {
  ScratchFolder folder_;
};

TEST_F(ArrayPrograms, RefuseASizePastTheLimit) {
  for (const char* command :
       {"vector_add -n 2147483649", "reduction -l 32", "prefix_sum -n -1", "histogram -l 32",
        "matrix_transpose --rows 262145", "matrix_transpose --columns 0",
        "matrix_multiply -n 32769", "matrix_cores --depth 32769", "roofline --side 8193",
        "convolution --radius 5", "convolution --width 32768 --height 8193"}) {
    const Outcome outcome = run_command(command);
    EXPECT_EQ(outcome.exit_code, 2) << command << "\n" << outcome;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("expected a whole number|the most is"));
  }
}

TEST_F(ArrayPrograms, RefuseAJobThatDoesNotFitTheMemory) {
  const Outcome outcome = run_command("matrix_transpose --rows 262144 --columns 262144");
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("transposing 262144 x 262144 floats needs"));
}

TEST_F(ArrayPrograms, ReportTheCopyOutsideTheVariants) {
  EXPECT_THAT(run_command("vector_add -n 9").out, HasSubstr("\n(a device copy) "));
  EXPECT_THAT(run_command("vector_add -n 9 --json").out,
              HasSubstr("  ],\n  \"copy\": {\n    \"milliseconds\": "));
}

TEST(ArrayReferences, AgreeWithWorkedExamples) {
  EXPECT_THAT(verify::vector_sum({1, 2}, {10, -2}).values, ElementsAre(11, 0));
  EXPECT_THAT(verify::transposed({1, 2, 3, 4, 5, 6}, 2, 3).values, ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_THAT(verify::total({0xffffffff, 3, 4}).values, ElementsAre(6));
  EXPECT_THAT(verify::prefix_sums({3, 1, 4}).values, ElementsAre(3, 4, 8));
  EXPECT_EQ(verify::byte_counts("\xff a\xff").values[255], 2U);
  EXPECT_THAT(verify::matrix_product({1, 2, 3, 4}, {5, 6, 7, 8, 9, 10}, 2, 3, 2).values,
              ElementsAre(21, 24, 27, 47, 54, 61));
  EXPECT_THAT(verify::product_with_transposed({1, 2}, {5, 8, 6, 9, 7, 10}, 1, 3, 2).values,
              ElementsAre(21, 24, 27));
  EXPECT_THAT(verify::make_filter(verify::FilterKind::gaussian, 2, 0).across,
              ElementsAre(0.0625, 0.25, 0.375, 0.25, 0.0625));
  // It takes the pixel below and to the left, and keeps to its own plane.
  EXPECT_THAT(verify::convolved({1, 2, 3, 4, 5, 6, 7, 8}, 2, 2, {{1, 0, 0}, {0, 0, 1}}).values,
              ElementsAre(3, 3, 3, 3, 7, 7, 7, 7));
}

TEST(ArrayReferences, TolerateRoundingButNoNanOrLostTerm) {
  const verify::Expected<float> expected{{1, 2}, 0, 0.01};
  EXPECT_EQ(expected.check({1.005F, 2}), std::nullopt);
  EXPECT_THAT(expected.check({1, 2.5}), Optional(HasSubstr("index 1: found 2.5, expected 2")));
  EXPECT_THAT(expected.check({1, NAN}), Optional(HasSubstr("index 1: found nan")));
  EXPECT_THAT(expected.check({1}), Optional(HasSubstr("found 1 values")));

  constexpr std::size_t terms = 4096;
  const std::vector<float> a = verify::random_floats(terms, 1, 0);
  const std::vector<float> b = verify::random_floats(terms, 1, 1);
  const verify::Expected<float> product = verify::matrix_product(a, b, 1, 1, terms);
  const float sum = std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
  EXPECT_EQ(product.check({sum}), std::nullopt);
  EXPECT_NE(product.check({sum - 0.25F}), std::nullopt);  // A term of the average size.
}

}  // namespace
}  // namespace hipladder
