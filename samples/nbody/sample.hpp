#pragma once

#include <fmt/format.h>

#include <map>

#include "common/arrays/size_flags.hpp"
#include "common/counted.hpp"
#include "common/hip/job_sample.hpp"
#include "common/keys/file_flags.hpp"
#include "common/keys/key_files.hpp"
#include "common/keys/output_file.hpp"
#include "kernels/nbody/job.hpp"
#include "samples/nbody/drawing.hpp"

namespace hipladder::nbody {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings {
  std::size_t bodies = 1000;
  std::size_t steps = 4;
  std::optional<std::string> output;

  void add_flags(CommandLine& line) {
    add_size(line, "-n,--bodies", bodies, 1 << 20, "How many bodies");
    add_size(line, "--steps", steps, 10'000, "Steps in time");
    add_picture_or_array(line, output, ".svg", "Writes the bodies at the end as .svg or .npy");
  }
};

class NBody : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  static constexpr verify::Gravity gravity{softening, time_step};
  static constexpr double operations_per_pair = 20;

  Problem set_up(Progress& progress) override {
    const std::size_t count = settings_.bodies;
    const std::string description =
        counted(settings_.steps, "step") + " of " + counted(count, "body", "bodies");
    admit({description, 256 * count, count * (sizeof(Body) + sizeof(Vector))});

    progress.set("computing the reference");
    start_ = verify::two_galaxies(count, options().seed);
    compared_steps_ = std::min(settings_.steps, verify::Gravity::most_compared_steps);
    expected_ = gravity.expected(start_, compared_steps_);
    before_ = gravity.conserved(start_);

    bodies_ = DeviceBuffer<Body>(count);
    velocities_ = DeviceBuffer<Vector>(count);
    job_ = {static_cast<unsigned>(count), static_cast<unsigned>(settings_.steps), bodies_.data(),
            velocities_.data()};
    const auto pairs = static_cast<double>(count * count * settings_.steps);
    return {description, operations_per_pair * pairs, "FLOP"};
  }

  void restore_input() override {
    std::vector<Body> bodies;
    std::vector<Vector> velocities;
    for (auto row = start_.begin(); row != start_.end(); row += verify::body_columns) {
      bodies.push_back({row[0], row[1], row[2], row[6]});
      velocities.push_back({row[3], row[4], row[5]});
    }
    bodies_.upload(bodies, stream());
    velocities_.upload(velocities, stream());
  }

  Failure verify(std::size_t variant) override {
    // The energy costs the host as much as a step, and most runs end just as the one before.
    if (verify::BodyRows rows = download(); rows != result_) {
      result_ = std::move(rows);
      after_ = gravity.conserved(result_);
    }
    const verify::BodyRows early =
        compared_steps_ < job_.steps ? after_short_run(variant) : result_;
    errors_[variant] = expected_.largest_error(early);
    const Failure failure = expected_.check(early);
    return failure ? failure : verify::check_conservation(before_, after_, job_.count, job_.steps);
  }

  void finish(Report& report, Progress& progress) override {
    const double momentum = after_.momentum_change(before_), energy = after_.energy_change(before_);
    report.facts = {{"bodies", settings_.bodies},
                    {"steps", settings_.steps},
                    {"momentum_change", momentum},
                    {"energy_change", energy}};
    report.notes =
        fmt::format("The momentum changed by {:.1e}, and the energy of {:.4f} by {:.1e}.\n",
                    momentum, before_.energy, energy);
    report.notes += "The largest error beside the reference:";
    for (const auto& [variant, error] : errors_) {
      report.notes += fmt::format("  {} {:.1e}", rung(variant).name, error);
    }
    report.notes += "\n";
    if (!is_due(settings_.output, report, progress)) return;
    const std::string& path = *settings_.output;
    if (is_npy_path(path)) {
      write_key_files({{path, result_, {settings_.bodies, verify::body_columns}}});
    } else {
      write_file(path, to_svg(result_, report.problem.description));
    }
  }

  verify::BodyRows after_short_run(std::size_t variant) {
    const std::size_t reported_launches = launches_;
    Job short_job = job_;
    short_job.steps = static_cast<unsigned>(compared_steps_);
    restore_input();
    rung(variant).run(*this, short_job);
    launches_ = reported_launches;
    return download();
  }

  [[nodiscard]] verify::BodyRows download() const {
    const std::vector<Body> bodies = bodies_.download(stream());
    const std::vector<Vector> velocities = velocities_.download(stream());
    verify::BodyRows rows;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const auto [x, y, z, mass] = bodies[i];
      rows.insert(rows.end(), {x, y, z, velocities[i].x, velocities[i].y, velocities[i].z, mass});
    }
    return rows;
  }

  DeviceBuffer<Body> bodies_;
  DeviceBuffer<Vector> velocities_;
  verify::BodyRows start_, result_;
  std::size_t compared_steps_ = 0;
  verify::Expected<float> expected_;
  std::map<std::size_t, double> errors_;  ///< By rung.
  verify::Conserved before_{}, after_{};
};

}  // namespace hipladder::nbody
