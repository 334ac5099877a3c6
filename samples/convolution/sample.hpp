#pragma once

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "common/image/png_file.hpp"
#include "common/keys/file_flags.hpp"
#include "kernels/convolution/job.hpp"
#include "verify/arrays/convolution.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::convolution {

RungTable<Job> ladder();  // In rungs.cpp.

/// A __constant__ array can be named only in the source file that holds the kernels.
void set_constant_weights(const verify::Filter& filter);

struct Settings {
  ImageFormat noise{500, 301};
  std::size_t radius = 2;
  verify::FilterKind filter = verify::FilterKind::gaussian;
  FileFlags files;

  void add_flags(CommandLine& line) {
    using Kind = verify::FilterKind;
    const std::array<std::pair<std::string_view, Kind>, 3> filters{
        {{"gaussian", Kind::gaussian}, {"box", Kind::box}, {"random", Kind::random}}};
    add_size(line, "--width", noise.width, max_image_side, "Width of the generated grey noise");
    add_size(line, "--height", noise.height, max_image_side, "Its height");
    add_size(line, "--radius", radius, max_radius, "The filter is 2N+1 pixels square");
    line.add_choice("--filter", filter, filters, "Its weights (default: gaussian)");
    files.add_flags(line, "Filters this PNG file instead", "Writes the result as PNG");
  }
};

class Convolution : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const std::vector<float> planes = load_planes();
    const verify::Filter filter =
        verify::make_filter(settings_.filter, job_.radius, options().seed);
    expected_ = verify::convolved(planes, format_.width, format_.height, filter);

    input_ = DeviceBuffer(planes, stream());
    output_ = DeviceBuffer<float>(planes.size());
    weights_ = DeviceBuffer(filter.weights(), stream());
    set_constant_weights(filter);
    job_.input = input_.data();
    job_.output = output_.data();
    job_.weights = weights_.data();
    return {description(), static_cast<double>(2 * planes.size() * sizeof(float)), "B"};
  }

  void restore_input() override { spoil(output_); }

  Failure verify(std::size_t /*variant*/) override {
    result_ = output_.download(stream());
    return expected_.check(result_);
  }

  void finish(Report& report, Progress& progress) override {
    report.facts = {{"width", format_.width},
                    {"height", format_.height},
                    {"channels", std::uint64_t{format_.channels}},
                    {"radius", settings_.radius}};
    report.copy = time_copy(2 * result_.size() * sizeof(float), input_, output_);
    if (is_due(settings_.files.output, report, progress))
      write_png(*settings_.files.output, format_, result_);
  }

  std::vector<float> load_planes() {
    const auto admit_image = [this](const ImageFormat& format) {
      job_.width = static_cast<int>(format.width);
      job_.height = static_cast<int>(format.height);
      job_.planes = static_cast<int>(format.channels);
      job_.radius = static_cast<int>(settings_.radius);
      const std::size_t bytes = format.values() * sizeof(float);
      admit({description(), 4 * bytes, 2 * bytes});
    };
    if (settings_.files.input) return read_png(*settings_.files.input, format_, admit_image);

    require_image_size(settings_.noise, "the image");
    format_ = settings_.noise;
    admit_image(format_);
    return verify::random_floats(format_.values(), options().seed, 0, 0);
  }

  [[nodiscard]] std::string description() const {
    return fmt::format("filtering {0} x {1} x {2} floats with {3} x {3} weights", job_.width,
                       job_.height, job_.planes, 2 * job_.radius + 1);
  }

  ImageFormat format_;
  DeviceBuffer<float> input_, output_, weights_;
  verify::Expected<float> expected_;
  std::vector<float> result_;
};

}  // namespace hipladder::convolution
