#pragma once

#include <fmt/format.h>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "kernels/matrix_transpose/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::matrix_transpose {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings {
  static constexpr std::size_t max_side = 1 << 18;  // A grid is at most 65535 blocks high.
  std::size_t rows = 600;
  std::size_t columns = 1001;

  void add_flags(CommandLine& line) {
    add_size(line, "--rows", rows, max_side, "Rows of the input");
    add_size(line, "--columns", columns, max_side, "Its columns");
  }
};

class MatrixTranspose : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const auto [rows, columns] = settings_;
    const std::string description = fmt::format("transposing {} x {} floats", rows, columns);
    admit({description, 3 * bytes(), 2 * bytes()});

    const std::vector<float> matrix = verify::random_floats(rows * columns, options().seed);
    expected_ = verify::transposed(matrix, rows, columns);
    input_ = DeviceBuffer(matrix, stream());  // Allocates, and copies to the device.
    output_ = DeviceBuffer<float>(matrix.size());
    job_ = {static_cast<unsigned>(rows), static_cast<unsigned>(columns), input_.data(),
            output_.data()};
    return {description, static_cast<double>(2 * bytes()), "B"};
  }

  void restore_input() override { spoil(output_); }

  Failure verify(std::size_t /*variant*/) override {
    return expected_.check(output_.download(stream()));
  }

  void finish(Report& report, Progress& /*progress*/) override {
    report.facts = {{"rows", settings_.rows}, {"columns", settings_.columns}};
    report.copy = time_copy(2 * bytes(), input_, output_);
  }

  [[nodiscard]] std::size_t bytes() const {
    return settings_.rows * settings_.columns * sizeof(float);
  }

  DeviceBuffer<float> input_, output_;
  verify::Expected<float> expected_;
};

}  // namespace hipladder::matrix_transpose
