#pragma once

#include <fmt/format.h>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "kernels/matrix_multiply/job.hpp"
#include "verify/arrays/inputs.hpp"
#include "verify/arrays/matrix_product.hpp"

namespace hipladder::matrix_multiply {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings : ProductSizes {
  Settings() : ProductSizes{200, 260, 150} {}
};

class MatrixMultiply : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& progress) override {
    const auto [m, n, k] = settings_;
    const std::string description =
        fmt::format("multiplying {} x {} by {} x {} floats", m, k, k, n);
    const std::size_t bytes = (m * k + k * n + m * n) * sizeof(float);
    admit({description, bytes + 2 * m * n * sizeof(float), bytes});

    const std::vector<float> a = verify::random_floats(m * k, options().seed, 0);
    const std::vector<float> b = verify::random_floats(k * n, options().seed, 1);
    progress.set("computing the reference");
    expected_ = verify::matrix_product(a, b, m, n, k);
    a_ = DeviceBuffer(a, stream());
    b_ = DeviceBuffer(b, stream());
    product_ = DeviceBuffer<float>(m * n);
    job_ = {{static_cast<unsigned>(m), static_cast<unsigned>(n), static_cast<unsigned>(k),
             a_.data(), b_.data(), product_.data()},
            nullptr};
    return {description, static_cast<double>(2 * m * n * k), "FLOP"};
  }

  void restore_input() override { spoil(product_); }

  Failure verify(std::size_t /*variant*/) override {
    return expected_.check(product_.download(stream()));
  }

  void finish(Report& report, Progress& /*progress*/) override { report.facts = settings_.facts(); }

  DeviceBuffer<float> a_, b_, product_;
  verify::Expected<float> expected_;
};

}  // namespace hipladder::matrix_multiply
