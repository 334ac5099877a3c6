#pragma once

#include "common/arrays/array_sample.hpp"
#include "kernels/matrix_multiply/job.hpp"
#include "verify/arrays/inputs.hpp"
#include "verify/arrays/matrix_product.hpp"

namespace hipladder::matrix_multiply {

ArrayLadder<Job> ladder();

struct Settings {
  static constexpr std::size_t max_side = 32768;
  std::size_t rows = 200;
  std::size_t columns = 260;
  std::size_t depth = 150;

  void add_flags(CommandLine& line) {
    line.add_value("-n,--size", "N", "Sets the next three at once", [this](const auto& text) {
      rows = columns = depth = CommandLine::parse_number(text, 1, max_side);
    });
    add_size(line, "--rows", rows, max_side, "Rows of the product");
    add_size(line, "--columns", columns, max_side, "Its columns");
    add_size(line, "--depth", depth, max_side, "Terms in each of its sums");
  }
};

class MatrixMultiply : public ArraySample<Job, Settings> {
 public:
  using ArraySample::ArraySample;

 private:
  Problem set_up(Progress& progress) override {
    const auto [m, n, k] = settings_;
    job_.m = m;
    job_.n = n;
    job_.k = k;
    const std::string description = "multiplying " + std::to_string(m) + " x " + std::to_string(k) +
                                    " by " + std::to_string(k) + " x " + std::to_string(n) +
                                    " floats";
    admit(description, (m * k + k * n) * sizeof(float), m * n);

    const std::vector<float> a = verify::random_floats(m * k, options().seed, 0);
    const std::vector<float> b = verify::random_floats(k * n, options().seed, 1);
    progress.set("computing the reference");
    expect(verify::matrix_product(a, b, m, n, k));
    job_.a = upload(a);
    job_.b = upload(b);

    facts_ = {{"rows", m}, {"columns", n}, {"depth", k}};
    return {description, static_cast<double>(2 * m * n * k), "FLOP"};
  }
};

}  // namespace hipladder::matrix_multiply
