// The roofline sample: its probes, its figures and its drawing.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "platforms/host/error.hpp"
#include "samples/roofline/drawing.hpp"
#include "samples/roofline/sample.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/program.hpp"
#include "verify/arrays/probes.hpp"

namespace hipladder {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Probes : public OnEachDevice {
  ScratchFolder folder_;
};
INSTANTIATE_ON_DEVICES(Probes);

TEST_P(Probes, PassAtAwkwardSizes) {
  for (const char* flags : {"-n 0 --side 1", "-n 1 --side 17", "-n 20003 --side 130"}) {
    const Outcome outcome = run_command("roofline --repeat 1 --rounds 1 --device " +
                                        std::to_string(device()) + " " + flags);
    EXPECT_EQ(outcome.exit_code, 0) << flags << "\n" << outcome;
  }
}

class Roofline : public WithDevice {
  ScratchFolder folder_;
};

TEST_F(Roofline, AFigureIsTheWorkOverTheTime) {
  const Outcome outcome = run_command("roofline -n 8192 --side 10 --rounds 3 --repeat 1 --json");
  const auto report = nlohmann::json::parse(outcome.out);
  const double threads = report.at("compute_units").get<double>() * 2048;
  const std::map<std::string, std::pair<double, std::string>> work{
      {"bandwidth", {2 * 4 * 8192, "B/s"}},   {"arithmetic", {threads * 3 * 512, "FLOP/s"}},
      {"vector_add", {8192, "FLOP/s"}},       {"reduction", {8192, "op/s"}},
      {"convolution", {20 * 8192, "FLOP/s"}}, {"product-naive", {2000, "FLOP/s"}},
      {"product-tuned", {2000, "FLOP/s"}}};
  ASSERT_EQ(report.at("variants").size(), 14U);
  for (const auto& rung : report.at("variants")) {
    const std::string name = rung.at("name");
    const double value = rung.at("value");
    const double seconds = rung.at("milliseconds").get<double>() / 1000;
    if (name == "latency") {
      EXPECT_NEAR(value * 1e-9 * 4096 / seconds, 1, 1e-6);
    } else {
      const auto& [amount, unit] = work.at(work.count(name) != 0 ? name : "bandwidth");
      EXPECT_NEAR(value * seconds / amount, 1, 1e-6) << name;
      EXPECT_EQ(rung.at("unit"), unit) << name;
    }
  }
}

TEST_F(Roofline, RejectsEachProbeThatDoesNothingAndKeepsTheDrawing) {
  auto ladder = roofline::ladder();
  for (auto& rung : ladder.rungs) rung.run = [](HipSample&, roofline::Job&) {};
  put("roof.svg", "old");
  const Outcome outcome =
      run_sample(program_of<roofline::Roofline>(ladder),
                 {"-n", "9", "--side", "2", "--rounds", "1", "--repeat", "1", "--svg", "roof.svg"});
  EXPECT_EQ(outcome.exit_code, 1);
  for (const auto& rung : ladder.rungs) {
    EXPECT_THAT(outcome.out, HasSubstr("\n" + std::string(rung.name) + ": index 0"));
  }
  EXPECT_EQ(bytes_of("roof.svg"), "old");
}

TEST_F(Roofline, DrawsOnlyWithBothRoofs) {
  const std::string command = "roofline -n 9000 --rounds 1 --repeat 1 --svg roof.svg --variant ";
  const Outcome refused = run_command(command + "bandwidth,reduction");
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("needs the variants bandwidth and arithmetic"));

  EXPECT_EQ(run_command(command + "bandwidth,arithmetic,reduction").exit_code, 0);
  EXPECT_THAT(bytes_of("roof.svg"), AllOf(HasSubstr("ridge: "), HasSubstr(">reduction</text>")));
}

TEST(RooflineDrawing, PutsAKernelAtTheRidgeOnTheCorner) {
  const std::string svg = roofline::to_svg({"A <b> & c", 1e12, 1e13, {{"corner", 10, 1e13}}});
  // The axes run from 0.1 to 1000 over 120 to 690, and from 1e11 to 1e14 over 400 to 50.
  EXPECT_THAT(svg, AllOf(HasSubstr(R"(cx="405.0" cy="166.7")"), HasSubstr("M405.0 166.7L690.0"),
                         HasSubstr("ridge: 10<"), HasSubstr("A &#60;b&#62; &#38; c")));
  EXPECT_THROW(roofline::to_svg({"", 0, 1e13, {}}), Error);
}

TEST(ProbeReferences, AgreeWithWorkedExamples) {
  // 0, 1, 2 and 3 double twice.
  EXPECT_THAT(verify::grown_sums(2, 2, 2, 1, 2).values, ElementsAre(4, 20, 4, 20));

  const std::vector<unsigned> path = verify::random_path(50, 1);
  std::set<unsigned> lines;
  for (unsigned hops = 0; hops <= 50; ++hops) {
    lines.insert(verify::end_of_path(path, hops).values[0] * sizeof(unsigned) / 256);
  }
  EXPECT_EQ(lines.size(), 51U);
}

}  // namespace
}  // namespace hipladder
