#pragma once

#include <fmt/format.h>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "kernels/softmax/job.hpp"
#include "verify/arrays/softmax.hpp"

namespace hipladder::softmax {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings {
  static constexpr std::size_t max_rows = 1 << 23;  // AMD counts a grid's threads in 32 bits.
  std::size_t rows = 100;
  std::size_t columns = 3001;
  verify::Scores scores = verify::Scores::mixed;

  void add_flags(CommandLine& line) {
    add_size(line, "--rows", rows, max_rows, "Rows");
    add_size(line, "--columns", columns, max_columns, "The length of each");
    line.add_choice("--distribution", scores, verify::named_scores,
                    "From -1 to 1; up to 65504; with -inf; rows whose answer is NaN; or rows of "
                    "each kind (the default)");
  }
};

class Softmax : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const auto [rows, columns, scores] = settings_;
    const std::string description = fmt::format("softmax of {} x {} halves", rows, columns);
    if (rows * columns > max_elements) {
      refuse(fmt::format("{} x {} is past the limit of 2^{} elements: lower --rows or --columns",
                         rows, columns, max_log2_elements));
    }
    job_.rows = rows;
    job_.columns = columns;
    admit({description, 3 * bytes(), 2 * bytes()});

    const std::vector<verify::HalfBits> matrix =
        verify::random_scores(rows, columns, scores, options().seed);
    expected_ = verify::ExpectedSoftmax(matrix, columns);
    input_ = DeviceBuffer<verify::HalfBits>(matrix.size() + pack_length);
    fill_bytes(input_.data(), poison, input_.size() * sizeof(__half));  // The padding is NaNs.
    input_.upload(matrix, stream());
    output_ = DeviceBuffer<verify::HalfBits>(matrix.size());
    job_.input = reinterpret_cast<const __half*>(input_.data());
    job_.output = reinterpret_cast<__half*>(output_.data());
    return {description, static_cast<double>(2 * bytes()), "B"};
  }

  void restore_input() override {
    spoil();
    // The usual rubbish is a NaN, which here can be the right answer. A negative number cannot.
    constexpr int negative = 0xbc;
    fill_bytes(output_.data(), negative, bytes());
  }

  Failure verify(std::size_t /*variant*/) override {
    return expected_.check(output_.download(stream()));
  }

  void finish(Report& report, Progress& /*progress*/) override {
    report.facts = {{"rows", settings_.rows}, {"columns", settings_.columns}};
    report.copy = time_copy(2 * bytes(), input_, output_);
  }

  [[nodiscard]] std::size_t bytes() const {
    return settings_.rows * settings_.columns * sizeof(__half);
  }

  DeviceBuffer<verify::HalfBits> input_, output_;
  verify::ExpectedSoftmax expected_;
};

}  // namespace hipladder::softmax
