#pragma once

#include <fmt/format.h>

#include <map>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "common/keys/file_flags.hpp"
#include "common/keys/output_file.hpp"
#include "kernels/roofline/job.hpp"
#include "platforms/describe.hpp"
#include "samples/roofline/drawing.hpp"
#include "verify/arrays/convolution.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"
#include "verify/arrays/matrix_product.hpp"
#include "verify/arrays/probes.hpp"

namespace hipladder::roofline {

RungTable<Job> ladder();  // In rungs.cpp.

/// A __constant__ array can be named only in the source file that holds the kernels.
void set_constant_weights(const verify::Filter& filter);

struct Settings {
  static constexpr std::size_t max_rounds = 8192;  // The chains stay far below the largest float.
  static constexpr std::size_t max_side = 8192;

  // A GPU's job must dwarf its caches and the cost of a launch. The CPU's must only be quick.
  std::size_t length = platform::runs_on_host() ? 1 << 17 : 1 << 27;
  std::size_t rounds = platform::runs_on_host() ? 2 : 512;
  std::size_t side = platform::runs_on_host() ? 64 : 2048;
  std::optional<std::string> drawing;

  void add_flags(CommandLine& line) {
    add_length(line, length, "numbers in each array");
    add_size(line, "--rounds", rounds, max_rounds, "Rounds of the arithmetic probe");
    add_size(line, "--side", side, max_side, "Side of the matrices");
    line.add_value("--svg", "FILE", "Draws the roofline (- is standard output)",
                   [this](const std::string& path) {
                     OutputFile::check(path);
                     drawing = path;
                   });
  }
};

/// The least that a job must do: each input is read once, and each output written once.
struct Work {
  double bytes = 0;
  double operations = 0;
  std::string unit = "FLOP";
};

inline double bytes_of(std::size_t numbers) { return static_cast<double>(numbers * sizeof(float)); }

inline Figure figure_of(const Measurement& row, const Work& work) {
  const double seconds = row.milliseconds / 1000;
  const auto rate = [&](double amount) { return seconds > 0 ? amount / seconds : 0; };
  if (row.name == "latency") return {seconds / hops * 1e9, "ns/load"};
  if (work.operations == 0) return {rate(work.bytes), "B/s"};
  return {rate(work.operations), work.unit + "/s"};
}

class Roofline : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  static constexpr std::size_t max_image_width = 8192;
  static constexpr std::size_t max_image_height = 32768;

  Problem set_up(Progress& /*progress*/) override {
    if (settings_.drawing) require_both_roofs();
    const std::size_t length = job_.length = settings_.length;
    job_.width = std::clamp<std::size_t>(length, 1, max_image_width);
    job_.height = std::clamp<std::size_t>(length / job_.width, 1, max_image_height);
    job_.side = settings_.side;
    job_.rounds = settings_.rounds;

    const std::string description = fmt::format("probing with arrays of {} numbers", length);
    const std::size_t bytes = std::max(length, settings_.side * settings_.side) * sizeof(float);
    require_memory({description, 4 * bytes, 3 * bytes}, free_memory());
    return {description, 2 * bytes_of(length), "B"};
  }

  void prepare(std::size_t variant) override {
    static const std::map<std::string, Work (Roofline::*)()> unless_a_copy{
        {"arithmetic", &Roofline::set_up_chains},
        {"latency", &Roofline::set_up_path},
        {"vector_add", &Roofline::set_up_vector_add},
        {"reduction", &Roofline::set_up_reduction},
        {"convolution", &Roofline::set_up_convolution},
        {"product-naive", &Roofline::set_up_product},
        {"product-tuned", &Roofline::set_up_product}};
    arrays_ = {};
    const std::string name(rung(variant).name);
    const auto found = unless_a_copy.find(name);
    work_[name] = found == unless_a_copy.end() ? set_up_copy() : (this->*found->second)();

    arrays_.output = DeviceBuffer<float>(arrays_.expected_output.values.size());
    arrays_.word = DeviceBuffer<unsigned>(arrays_.expected_word.values.size());
    job_.a = arrays_.inputs[0].data();
    job_.b = arrays_.inputs[1].data();
    job_.output = arrays_.output.data();
    job_.words = arrays_.words.data();
    job_.word = arrays_.word.data();
  }

  void restore_input() override { spoil(arrays_.output, arrays_.word); }

  Failure verify(std::size_t /*variant*/) override {
    const Failure failure = arrays_.expected_output.check(arrays_.output.download(stream()));
    return failure ? failure : arrays_.expected_word.check(arrays_.word.download(stream()));
  }

  void finish(Report& report, Progress& progress) override {
    report.facts = {{"length", job_.length},
                    {"rounds", settings_.rounds},
                    {"side", settings_.side},
                    {"compute_units", std::uint64_t{compute_units()}}};
    for (Measurement& row : report.variants) row.figure = figure_of(row, work_.at(row.name));
    if (platform::runs_on_host()) {
      report.notes = "These figures describe the CPU, as it imitates a GPU, and no real GPU.\n";
    }
    arrays_ = {};
    report.copy = time_copy(2 * job_.length * sizeof(float));
    if (report.copy) report.copy->figure = figure_of(*report.copy, {2 * bytes_of(job_.length)});
    if (is_due(settings_.drawing, report, progress)) write_drawing(report);
  }

  // Each of these makes one job's inputs and its reference.

  Work set_up_copy() {
    arrays_.expected_output.values = random_input(0, job_.length);
    return {2 * bytes_of(job_.length)};
  }

  Work set_up_chains() {
    const std::size_t blocks = compute_units() * chain_blocks_per_unit;
    const std::size_t threads = blocks * chain_block;
    const std::size_t steps = job_.rounds * steps_per_round;
    arrays_.expected_output = verify::grown_sums(chain_block, chains, steps, growth, blocks);
    return {bytes_of(threads), static_cast<double>(2 * threads * chains * steps)};
  }

  Work set_up_path() {
    const std::vector<unsigned> path = verify::random_path(hops, options().seed);
    arrays_.words = DeviceBuffer(path, stream());
    arrays_.expected_word = verify::end_of_path(path, hops);
    return {bytes_of(hops)};
  }

  Work set_up_vector_add() {
    arrays_.expected_output =
        verify::vector_sum(random_input(0, job_.length), random_input(1, job_.length));
    return {3 * bytes_of(job_.length), static_cast<double>(job_.length)};
  }

  Work set_up_reduction() {
    const std::vector<unsigned> numbers = verify::random_words(job_.length, options().seed);
    arrays_.words = DeviceBuffer(numbers, stream());
    arrays_.expected_word = verify::total(numbers);
    return {bytes_of(job_.length), static_cast<double>(job_.length), "op"};
  }

  Work set_up_convolution() {
    const auto filter =
        verify::make_filter(verify::FilterKind::random, blur_radius, options().seed);
    set_constant_weights(filter);
    const std::size_t pixels = std::size_t{job_.width} * job_.height;
    arrays_.expected_output =
        verify::convolved(random_input(0, pixels), job_.width, job_.height, filter);
    const std::size_t taps = filter.across.size() + filter.down.size();
    return {2 * bytes_of(pixels), static_cast<double>(2 * taps * pixels)};
  }

  Work set_up_product() {
    const std::size_t n = job_.side;
    arrays_.expected_output =
        verify::matrix_product(random_input(0, n * n), random_input(1, n * n), n, n, n);
    return {3 * bytes_of(n * n), static_cast<double>(2 * n * n * n)};
  }

  /// Puts numbers from 0 to 1 in the first or the second input, and returns them.
  std::vector<float> random_input(unsigned which, std::size_t length) {
    std::vector<float> numbers = verify::random_floats(length, options().seed, which, 0);
    arrays_.inputs.at(which) = DeviceBuffer(numbers, stream());
    return numbers;
  }

  void require_both_roofs() const {
    const auto roofs = std::count_if(chosen().begin(), chosen().end(), [this](std::size_t variant) {
      return rung(variant).name == "bandwidth" || rung(variant).name == "arithmetic";
    });
    if (roofs == 2 && settings_.length > 0) return;
    refuse("--svg: the roof needs the variants bandwidth and arithmetic, and a length above 0");
  }

  void write_drawing(const Report& report) const {
    Chart chart;
    chart.device = report.device.name.empty() ? report.device.architecture : report.device.name;
    if (platform::runs_on_host()) chart.device += " (the CPU, and no real GPU)";
    for (const Measurement& row : report.variants) {
      const Work& work = work_.at(row.name);
      const double rate = figure_of(row, work).value;
      if (row.name == "bandwidth") {
        chart.bytes_per_second = rate;
      } else if (row.name == "arithmetic") {
        chart.operations_per_second = rate;
      } else if (work.operations > 0) {
        chart.kernels.push_back({row.name, work.operations / work.bytes, rate});
      }
    }
    write_file(*settings_.drawing, to_svg(chart));
  }

  /// Those of the rung that is running. A rung gives floats or one word, and the other stays empty.
  struct Arrays {
    std::array<DeviceBuffer<float>, 2> inputs;
    DeviceBuffer<float> output;
    DeviceBuffer<unsigned> words, word;
    verify::Expected<float> expected_output;
    verify::Expected<unsigned> expected_word;
  } arrays_;
  std::map<std::string, Work> work_;  ///< By rung.
};

}  // namespace hipladder::roofline
