#pragma once

#include "common/arrays/array_sample.hpp"
#include "kernels/matrix_transpose/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::matrix_transpose {

ArrayLadder<Job> ladder();

struct Settings {
  static constexpr std::size_t max_side = 1 << 18;  // A grid is at most 65535 blocks high.
  std::size_t rows = 600;
  std::size_t columns = 1001;

  void add_flags(CommandLine& line) {
    add_size(line, "--rows", rows, max_side, "Rows of the input");
    add_size(line, "--columns", columns, max_side, "Its columns");
  }
};

class MatrixTranspose : public ArraySample<Job, Settings> {
 public:
  using ArraySample::ArraySample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const auto [rows, columns] = settings_;
    job_.rows = rows;
    job_.columns = columns;
    const std::size_t bytes = rows * columns * sizeof(float);
    const std::string description =
        "transposing " + std::to_string(rows) + " x " + std::to_string(columns) + " floats";
    admit(description, bytes, rows * columns);

    const std::vector<float> matrix = verify::random_floats(rows * columns, options().seed);
    expect(verify::transposed(matrix, rows, columns));
    job_.input = upload(matrix);

    compare_with_copy(2 * bytes);
    facts_ = {{"rows", rows}, {"columns", columns}};
    return {description, static_cast<double>(2 * bytes), "B"};
  }
};

}  // namespace hipladder::matrix_transpose
