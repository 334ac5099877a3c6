#pragma once

#include <fmt/format.h>

#include <array>

#include "common/arrays/size_flags.hpp"
#include "common/counted.hpp"
#include "common/hip/job_sample.hpp"
#include "common/image/png_file.hpp"
#include "common/keys/file_flags.hpp"
#include "common/keys/key_files.hpp"
#include "samples/heat/partner.hpp"
#include "verify/applications/heat.hpp"

namespace hipladder::heat {

// Both are in rungs.cpp.
RungTable<Job> ladder();
/// Drops the cooperative rung on a device that cannot launch it.
RungTable<Job> rungs_on(unsigned device, RungTable<Job> table);

struct Settings : verify::Diffusion {
  Settings() : Diffusion{300, 200, 20, heat::rate} {}

  std::optional<std::string> output;

  void add_flags(CommandLine& line) {
    add_size(line, "--width", width, max_image_side, "Cells across the plate");
    add_size(line, "--height", height, max_image_side, "Cells down it");
    add_size(line, "--steps", steps, 100'000, "Steps in time");
    add_picture_or_array(line, output, ".png", "Writes the last temperatures as .png or .npy");
  }
};

class Heat : public JobSample<Job, Settings> {
 public:
  Heat(const RungTable<Job>& table, const Options& options, const Settings& settings)
      : JobSample(rungs_on(options.device, table), options, settings) {}

 private:
  Problem set_up(Progress& progress) override {
    const std::size_t width = settings_.width, height = settings_.height;
    require_image_size({width, height}, "the plate's picture");
    pitch_ = (width / 32 + 1) * 32;  // Each row starts on 128 bytes, and ends in a ghost cell.
    const std::size_t cells = pitch_ * (height + 2);
    const std::string description =
        fmt::format("{} on {} x {} cells", counted(settings_.steps, "step"), width, height);
    admit({description, 6 * cells * sizeof(float), 3 * cells * sizeof(float)});

    progress.set("computing the reference");
    initial_ = settings_.initial(options().seed);
    expected_ = settings_.expected(initial_);
    first_amplitude_ = settings_.amplitude(initial_);
    for (DeviceBuffer<float>& array : arrays_) array = DeviceBuffer<float>(cells);
    job_.steps = static_cast<int>(settings_.steps);
    return {description, static_cast<double>(bytes_of_a_step() * settings_.steps), "B"};
  }

  void prepare(std::size_t variant) override {
    if (rung(variant).name != "two-devices") return;
    second_ = set_up_second_device(device(), pitch_ * (settings_.height / 2 + 3));
    job_.second = second_.get();
  }

  void restore_input() override {
    job_.plate = {static_cast<int>(settings_.width), static_cast<int>(settings_.height),
                  static_cast<std::ptrdiff_t>(pitch_), arrays_[0].data() + pitch_,
                  arrays_[1].data() + pitch_};
    for (const DeviceBuffer<float>& array : arrays_) zero(array.data(), array.size());
    copy_rows(job_.plate.now, pitch_, initial_.data(), settings_.width, hipMemcpyHostToDevice);
  }

  Failure verify(std::size_t /*variant*/) override {
    result_.resize(initial_.size());
    copy_rows(result_.data(), settings_.width, job_.plate.now, pitch_, hipMemcpyDeviceToHost);
    last_amplitude_ = settings_.amplitude(result_);
    const Failure failure = expected_.check(result_);
    return failure ? failure : settings_.check_decay(first_amplitude_, last_amplitude_);
  }

  void finish(Report& report, Progress& progress) override {
    report.facts = {{"width", settings_.width},
                    {"height", settings_.height},
                    {"steps", settings_.steps},
                    {"amplitude", last_amplitude_}};
    report.notes =
        fmt::format("The ripple's amplitude fell from {:.5f} to {:.5f}, and theory says {:.5f}.\n",
                    first_amplitude_, std::abs(last_amplitude_),
                    std::abs(first_amplitude_ * settings_.decay()));
    if (second_ && second_->first.device == second_->second.device) {
      report.notes += "There is no second GPU of this kind, so two-devices used this one twice.\n";
    }
    arrays_ = {};
    report.copy = time_copy(bytes_of_a_step(), settings_.steps);
    if (is_due(settings_.output, report, progress)) write_output(*settings_.output);
  }

  /// Between arrays whose rows lie `to_pitch` and `from_pitch` floats apart.
  void copy_rows(float* to, std::size_t to_pitch, const float* from, std::size_t from_pitch,
                 hipMemcpyKind kind) const {
    HIP_CHECK(hipMemcpy2DAsync(to, to_pitch * sizeof(float), from, from_pitch * sizeof(float),
                               settings_.width * sizeof(float), settings_.height, kind,
                               stream().get()));
    stream().synchronize();
  }

  [[nodiscard]] std::size_t bytes_of_a_step() const { return 2 * initial_.size() * sizeof(float); }

  void write_output(const std::string& path) const {
    if (is_npy_path(path)) {
      return write_key_files({{path, result_, {settings_.height, settings_.width}}});
    }
    // Red, green and blue come in one after another: black, red, yellow and white.
    std::vector<float> planes;
    planes.reserve(3 * result_.size());
    for (const float start : {0.0F, 1.0F, 2.0F}) {
      for (const float cell : result_) planes.push_back(std::clamp(3 * cell - start, 0.0F, 1.0F));
    }
    write_png(path, {settings_.width, settings_.height, 3}, planes);
  }

  std::size_t pitch_ = 0;
  std::array<DeviceBuffer<float>, 2> arrays_;
  std::unique_ptr<SecondDevice> second_;
  std::vector<float> initial_, result_;
  verify::Expected<float> expected_;
  double first_amplitude_ = 0, last_amplitude_ = 0;
};

}  // namespace hipladder::heat
