#pragma once

#include <fmt/format.h>

#include "common/arrays/size_flags.hpp"
#include "common/counted.hpp"
#include "common/hip/job_sample.hpp"
#include "common/keys/file_flags.hpp"
#include "common/keys/key_files.hpp"
#include "common/keys/output_file.hpp"
#include "kernels/monte_carlo/job.hpp"
#include "samples/monte_carlo/drawing.hpp"

namespace hipladder::monte_carlo {

// Both are in rungs.cpp.
RungTable<Job> ladder();
std::vector<unsigned> philox_on_device(HipSample& gpu, const verify::PhiloxVector& input);

struct Settings {
  std::size_t paths = 20'000;
  std::size_t dates = 52;
  std::size_t strike = 100;
  std::size_t volatility = 20;
  std::optional<unsigned> blocks;
  std::optional<std::string> output;

  void add_flags(CommandLine& line) {
    // Within these limits, the sum of the squares fits 64 bits.
    add_size(line, "-n,--paths", paths, 1 << 28, "How many paths");
    add_size(line, "--dates", dates, 1024, "Dates in the year whose prices are averaged");
    add_size(line, "--strike", strike, 1000, "The strike, where today's price is 100");
    add_size(line, "--volatility", volatility, 100, "The volatility, in percent");
    line.add_number("--blocks", blocks, 1, 1 << 20, "The grid of the rungs whose threads loop");
    add_picture_or_array(line, output, ".svg", "Writes how the price converges as .svg or .npy");
  }
};

class MonteCarlo : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& progress) override {
    const auto paths = static_cast<unsigned>(settings_.paths);
    const auto dates = static_cast<unsigned>(settings_.dates);
    const double volatility = static_cast<double>(settings_.volatility) / 100;
    option_ = {static_cast<double>(settings_.strike), volatility, dates};
    totals_ = DeviceBuffer<Total>(sum_count);
    job_ = {
        paths,
        dates,
        options().seed,
        verify::AsianOption::spot,
        static_cast<float>(option_.strike),
        static_cast<float>((verify::AsianOption::interest - volatility * volatility / 2) / dates),
        static_cast<float>(volatility / std::sqrt(dates)),
        settings_.blocks.value_or(32 * compute_units()),
        totals_.data()};
    const std::string description =
        "walking " + counted(paths, "path") + " of " + counted(dates, "date");
    admit({description});

    for (const verify::PhiloxVector& known : verify::philox_vectors) {
      const std::vector<unsigned> words = philox_on_device(*this, known);
      is_philox_right_ &= std::equal(words.begin(), words.end(), known.words.begin());
    }
    progress.set("computing the reference");
    expected_ = option_.simulated(paths, job_.seed);
    return {description, static_cast<double>(paths) * dates, "date"};
  }

  void restore_input() override { spoil(totals_); }

  Failure verify(std::size_t variant) override {
    if (!is_philox_right_) return "the device's Philox does not give the published vectors";
    const verify::BothPayoffs found = download();
    if (gives_output(variant)) {
      result_ = found;
      output_variant_ = variant;
    }
    return option_.check(found, expected_);
  }

  void finish(Report& report, Progress& progress) override {
    const Estimate last(result_);
    const double closed_form = Estimate::today(option_.closed_form());
    report.facts = {{"paths", settings_.paths},
                    {"dates", settings_.dates},
                    {"price", last.price},
                    {"standard_error", last.error},
                    {"geometric_price", last.geometric_price},
                    {"closed_form", closed_form}};
    const auto with = [&](double error) {
      return last.paths < 2 ? "an unknown error" : fmt::format("a standard error of {:.4f}", error);
    };
    report.notes = fmt::format(
        "The price is {:.9f}, with {}.\n"
        "The geometric option's is {:.4f}, with {}, and its closed form gives {:.4f}.\n",
        last.price, with(last.error), last.geometric_price, with(last.geometric_error),
        closed_form);
    if (!is_due(settings_.output, report, progress)) return;

    const std::string& path = *settings_.output;
    const std::vector<Estimate> estimates = from_fewer_paths();
    if (!is_npy_path(path)) return write_file(path, to_svg(estimates, closed_form));
    std::vector<double> rows;
    for (const Estimate& e : estimates) {
      rows.insert(rows.end(), {e.paths, e.price, e.error, e.geometric_price, e.geometric_error});
    }
    write_key_files({{path, rows, {estimates.size(), 5}}});
  }

  /// From all the paths, and ahead of that from the first half, the first quarter and so on.
  std::vector<Estimate> from_fewer_paths() {
    std::vector<Estimate> estimates{Estimate(result_)};
    Job job = job_;
    for (job.paths /= 2; job.paths >= 256 && estimates.size() < 10; job.paths /= 2) {
      resize_scratch(rung(output_variant_).scratch_bytes(job));
      rung(output_variant_).run(*this, job);
      estimates.insert(estimates.begin(), Estimate(download()));
    }
    return estimates;
  }

  [[nodiscard]] verify::BothPayoffs download() const {
    const std::vector<Total> totals = totals_.download(stream());
    const auto value = [&](Sum sum) { return static_cast<double>(totals[sum]) * unit; };
    const auto count = static_cast<double>(totals[path_count]);
    return {{count, value(arithmetic), value(arithmetic_squared)},
            {count, value(geometric), value(geometric_squared)}};
  }

  verify::AsianOption option_{};
  DeviceBuffer<Total> totals_;
  verify::BothPayoffs expected_, result_;
  std::size_t output_variant_ = 0;
  bool is_philox_right_ = true;
};

}  // namespace hipladder::monte_carlo
