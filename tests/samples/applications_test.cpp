// The four applications: their rungs, their references, their further checks and their outputs.
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "samples/floyd_warshall/sample.hpp"
#include "samples/heat/sample.hpp"
#include "samples/monte_carlo/sample.hpp"
#include "samples/nbody/sample.hpp"
#include "tests/support/sample_runs.hpp"

namespace hipladder {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Optional;
using testing::Pointwise;
using testing::StartsWith;

class Applications : public SampleRuns {};
INSTANTIATE_ON_DEVICES(Applications);

TEST_P(Applications, Heat) {
  expect_passes("heat", {"--width 1 --height 1 --steps 1", "--width 31 --height 2 --steps 3",
                         "--width 32 --height 3 --steps 8", "--width 258 --height 97 --steps 17",
                         "--width 5 --height 7 --steps 200"});
}

TEST_P(Applications, NBody) {
  expect_passes("nbody", {"-n 1", "-n 256 --steps 1", "-n 1025 --steps 1", "-n 3 --steps 9",
                          "-n 20 --steps 600 --variant naive,tuned"});
}

TEST_P(Applications, MonteCarlo) {
  expect_passes("monte_carlo", {"-n 1 --dates 1", "-n 257 --dates 1023 --volatility 100",
                                "-n 9001 --dates 5 --strike 1 --blocks 3",
                                "-n 300 --dates 4 --strike 1000 --seed 12345678901234567890"});
}

TEST_P(Applications, FloydWarshall) {
  expect_passes("floyd_warshall", {"-n 1", "-n 64", "-n 65", "-n 190 --from 189 --to 3"});
}

class Application : public WithDevice {
  ScratchFolder folder_;
};

/// Runs the bottom rung, and then `bad` in place of the second. An output must stay as it was.
template <typename Sample>
std::string failure_of(typename Sample::Table ladder, decltype(ladder.rungs[0].run) bad,
                       std::vector<const char*> flags) {
  ladder.rungs = {ladder.rungs[0], {{"bad", ""}, bad, ladder.rungs[0].scratch_bytes}};
  put("out.npy", "old");
  flags.insert(flags.end(), {"--repeat", "1", "--output", "out.npy"});
  const Outcome outcome = run_sample(program_of<Sample>(ladder), flags);
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("  ok\nbad"), EndsWith("FAILED\n")));
  EXPECT_EQ(bytes_of("out.npy"), "old");
  return outcome.out.substr(outcome.out.rfind("\nbad") + 1);
}

template <typename T>
void add_to(T* on_device, T more, const Stream& stream) {
  T value{};
  copy(&value, on_device, 1, hipMemcpyDeviceToHost, stream);
  value += more;
  copy(on_device, &value, 1, hipMemcpyHostToDevice, stream);
}

TEST_F(Application, HeatRejectsOneWrongCell) {
  const auto bad = [](HipSample& gpu, heat::Job& job) {
    heat::ladder().rungs[0].run(gpu, job);
    add_to(job.plate.now + 2 * job.plate.pitch + 5, 1e-4F, gpu.stream());
  };
  EXPECT_THAT(failure_of<heat::Heat>(heat::ladder(), bad, {"--width", "6", "--height", "3"}),
              StartsWith("bad: index 17 (row 2, column 5): found"));
}

TEST_F(Application, NBodyRejectsALostBodyAndALateKick) {
  const auto loses_one = [](HipSample& gpu, nbody::Job& job) {
    nbody::Job fewer = job;
    --fewer.count;
    nbody::ladder().rungs[0].run(gpu, fewer);
  };
  EXPECT_THAT(failure_of<nbody::NBody>(nbody::ladder(), loses_one, {"-n", "300"}),
              StartsWith("bad: index "));

  // The comparison ends before this goes wrong.
  const auto kicks_late = [](HipSample& gpu, nbody::Job& job) {
    nbody::ladder().rungs[0].run(gpu, job);
    if (job.steps == 20) add_to(&job.velocities[7].x, 0.01F, gpu.stream());
  };
  EXPECT_THAT(failure_of<nbody::NBody>(nbody::ladder(), kicks_late, {"-n", "30", "--steps", "20"}),
              StartsWith("bad: the momentum changed by"));
}

TEST_F(Application, MonteCarloRejectsALostPathAndOtherRandomNumbers) {
  using monte_carlo::Job, monte_carlo::ladder, monte_carlo::MonteCarlo;
  const auto loses_one = [](HipSample& gpu, Job& job) {
    ladder().rungs[0].run(gpu, job);
    add_to(job.totals + monte_carlo::path_count, ~0ULL, gpu.stream());
  };
  EXPECT_THAT(failure_of<MonteCarlo>(ladder(), loses_one, {"-n", "500"}),
              StartsWith("bad: the count of paths: found 499, expected 500"));

  const auto reseeds = [](HipSample& gpu, Job& job) {
    Job other = job;
    other.seed += 1ULL << 32;
    ladder().rungs[0].run(gpu, other);
  };
  EXPECT_THAT(failure_of<MonteCarlo>(ladder(), reseeds, {"-n", "500"}),
              StartsWith("bad: the arithmetic payoffs' mean: found"));
}

TEST_F(Application, FloydWarshallRejectsOneWrongDistance) {
  using floyd_warshall::FloydWarshall, floyd_warshall::ladder;
  const auto bad = [](HipSample& gpu, floyd_warshall::Job& job) {
    ladder().rungs[0].run(gpu, job);
    add_to(job.distances + 66, 1U, gpu.stream());
  };
  EXPECT_THAT(failure_of<FloydWarshall>(ladder(), bad, {"-n", "9"}),
              StartsWith("bad: index 66 (row 1, column 2): found"));
}

TEST_F(Application, MonteCarlosPriceDoesNotDependOnTheGrid) {
  const auto price = [](const std::string& flags) {
    return run_command("monte_carlo -n 3000 --dates 6 --repeat 1 --variant fused --json " + flags +
                       " | grep '\"price\"'")
        .out;
  };
  EXPECT_THAT(price("--blocks 1"), AllOf(HasSubstr("price"), price("--blocks 7")));
  EXPECT_NE(price("--blocks 1"), price("--blocks 1 --seed 2"));
}

template <typename T>
std::vector<T> array_from(const std::string& command, const std::vector<std::size_t>& shape) {
  EXPECT_EQ(run_command(command + " --repeat 1 --output out.npy").exit_code, 0);
  const KeySource file = open_keys("out.npy", {});
  EXPECT_EQ(file.shape, shape);
  return std::get<std::vector<T>>(file.read({0, file.count}));
}

TEST_F(Application, EachWritesItsArray) {
  const verify::Diffusion plate{5, 3, 2, heat::rate};
  EXPECT_THAT(array_from<float>("heat --width 5 --height 3 --steps 2", {3, 5}),
              Pointwise(FloatNear(1e-6), plate.expected(plate.initial(16)).values));

  const verify::Gravity gravity{nbody::softening, nbody::time_step};
  EXPECT_THAT(array_from<float>("nbody -n 3", {3, 7}),
              Pointwise(FloatNear(1e-5), gravity.expected(verify::two_galaxies(3, 16), 4).values));

  const std::vector<double> rows = array_from<double>("monte_carlo -n 600 --dates 4", {2, 5});
  const monte_carlo::Estimate half(verify::AsianOption{100, 0.2, 4}.simulated(300, 16));
  const std::vector<double> first{300, half.price, half.error, half.geometric_price,
                                  half.geometric_error};
  EXPECT_THAT(std::vector(rows.begin(), rows.begin() + 5),
              Pointwise(testing::DoubleNear(1e-4), first));
  EXPECT_EQ(rows[5], 600);

  const auto road = static_cast<float>(verify::random_towns(2, 16)[0].roads[0].length);
  EXPECT_THAT(array_from<float>("floyd_warshall -n 2", {2, 2}), ElementsAre(0, road, road, 0));
}

TEST_F(Application, EachDrawsItsPicture) {
  EXPECT_EQ(run_command("heat --width 5 --height 3 --repeat 1 --output a.PNG").exit_code, 0);
  ImageFormat format;
  EXPECT_EQ(read_png("a.PNG", format, [](const ImageFormat&) {}).size(), 5U * 3 * 3);
  for (const std::string command : {"nbody -n 9", "monte_carlo -n 1", "floyd_warshall -n 9"}) {
    const Outcome outcome = run_command(command + " --repeat 1 --output -");
    EXPECT_THAT(outcome.out, AllOf(StartsWith("<svg "), HasSubstr("<circle "), EndsWith("</svg>\n"),
                                   testing::Not(HasSubstr("nan"))));
    EXPECT_THAT(outcome.err, EndsWith("PASSED!\n"));
  }
}

TEST_F(Application, BadFlagsAreRefusedByName) {
  for (const auto& [command, message] :
       {std::pair{"heat --output a.svg", "ends in .png or .npy"},
        {"nbody --output a.png", "ends in .svg or .npy"},
        {"heat --width 32768 --height 8193", "the most is"},
        {"nbody -n 1048577", "expected a whole number"},
        {"monte_carlo --volatility 0.2", "expected a whole number"},
        {"floyd_warshall -n 9 --to 9", "the towns are 0 to 8"}}) {
    const Outcome outcome = run_command(command);
    EXPECT_EQ(outcome.exit_code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(HeatReference, SpreadsOneHotCellAndLosesHeatAtTheEdge) {
  EXPECT_THAT((verify::Diffusion{3, 2, 1, 0.125}.expected({0, 8, 0, 0, 0, 0}).values),
              ElementsAre(1, 4, 1, 0, 1, 0));
}

TEST(HeatReference, TheModesDecayTellsAWrongRate) {
  const verify::Diffusion right{40, 30, 10, 0.2};
  const std::vector<float> start = right.initial(1);
  const auto check_at = [&](double rate) {
    const std::vector<float> end = verify::Diffusion{40, 30, 10, rate}.expected(start).values;
    return right.check_decay(right.amplitude(start), right.amplitude(end));
  };
  EXPECT_EQ(check_at(0.2), std::nullopt);
  EXPECT_THAT(check_at(0.201), Optional(HasSubstr("theory says")));
}

TEST(GravityReference, AgreesWithAWorkedExample) {
  // Four apart, and softened by three, two bodies count as five apart.
  const verify::Gravity gravity{3, 1};
  const verify::BodyRows pair{0, 0, 0, 0, 0, 0, 25, 4, 0, 0, 0, 0, 0, 50};
  EXPECT_THAT(gravity.expected(pair, 1).values,
              Pointwise(FloatNear(1e-6),
                        verify::BodyRows{0.8, 0, 0, 1.6, 0, 0, 25, 3.6, 0, 0, -0.8, 0, 0, 50}));
  EXPECT_DOUBLE_EQ(gravity.conserved(pair).energy, -250);
}

TEST(GravityReference, TellsAChangeOfEnergy) {
  const verify::Conserved before{{0, 0, 0}, -0.5};
  EXPECT_EQ(verify::check_conservation(before, before, 1000, 1), std::nullopt);
  for (const double energy : {-0.501, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_THAT(verify::check_conservation(before, {{0, 0, 0}, energy}, 1000, 1),
                Optional(HasSubstr("the energy changed")));
  }
}

TEST(OptionReference, GivesPhiloxsPublishedVectors) {
  for (const verify::PhiloxVector& known : verify::philox_vectors) {
    EXPECT_EQ(verify::philox_words(known.counter, known.seed), known.words);
  }
}

TEST(OptionReference, WithOneDateIsBlackAndScholes) {
  const verify::AsianOption option{100, 0.2, 1};
  EXPECT_NEAR(option.closed_form() * verify::AsianOption::discount(), 10.450584, 1e-6);
}

TEST(OptionReference, TheClosedFormTellsAWrongVolatility) {
  const verify::AsianOption option{100, 0.2, 4};
  const verify::BothPayoffs right = option.simulated(20'000, 1);
  const verify::BothPayoffs wrong = verify::AsianOption{100, 0.23, 4}.simulated(20'000, 1);
  EXPECT_EQ(option.check(right, right), std::nullopt);
  EXPECT_THAT(option.check(wrong, wrong), Optional(HasSubstr("closed form")));
}

TEST(PathReferences, AgreeWithAWorkedExample) {
  constexpr unsigned none = floyd_warshall::no_path;
  const verify::RoadMap towns{{0, 0, {{2, 9}, {1, 3}}}, {0, 0, {{2, 4}}}, {0, 0, {{1, 1}}}};
  std::vector<unsigned> distances = verify::all_distances(towns, none).values;
  EXPECT_THAT(distances, ElementsAre(0, 3, 7, none, 0, 4, none, 1, 0));
  EXPECT_THAT(floyd_warshall::route_between(0, 2, towns, distances), ElementsAre(0, 1, 2));
  EXPECT_THAT(floyd_warshall::route_between(2, 0, towns, distances), ElementsAre());

  EXPECT_EQ(verify::check_by_dijkstra(towns, none, distances), std::nullopt);
  distances[2] = 9;
  EXPECT_THAT(verify::check_by_dijkstra(towns, none, distances),
              Optional(HasSubstr("from town 0, index 2: found 9, expected 7")));
}

}  // namespace
}  // namespace hipladder
