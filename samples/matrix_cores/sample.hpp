#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "kernels/matrix_cores/job.hpp"
#include "verify/arrays/half_product.hpp"

namespace hipladder::matrix_cores {

// Both are in rungs.cpp.
RungTable<Job> ladder();
/// Leaves only the first rung to a device without matrix cores, and throws if another is chosen.
RungTable<Job> rungs_on(const DeviceInfo& device, RungTable<Job> table, const Options& options);

struct Settings : ProductSizes {
  Settings() : ProductSizes{100, 150, 72} {}
};

class MatrixCores : public JobSample<Job, Settings> {
 public:
  MatrixCores(const RungTable<Job>& table, const Options& options, Settings settings)
      : JobSample(rungs_on(use_hip_device(options.device), table, options), options, settings) {}

 private:
  Problem set_up(Progress& progress) override {
    const auto [m, n, k] = settings_;
    const std::string description =
        fmt::format("multiplying {} x {} by {} x {} halves", m, k, k, n);
    const std::size_t inputs = (m + n) * k;
    admit({description, (2 * inputs + 3 * m * n) * sizeof(float),
           inputs * sizeof(__half) + m * n * sizeof(float)});

    const std::vector<float> a = verify::random_halves(m * k, options().seed, 0);
    const std::vector<float> b = verify::random_halves(n * k, options().seed, 1);
    progress.set("computing the reference");
    expected_ = verify::product_with_transposed(a, b, m, n, k);
    a_ = upload_as_halves(a);
    b_ = upload_as_halves(b);
    product_ = DeviceBuffer<float>(m * n);
    job_ = {{static_cast<unsigned>(m), static_cast<unsigned>(n), static_cast<unsigned>(k),
             a_.data(), b_.data(), product_.data()},
            device().wave_size,
            nullptr};
    return {description, static_cast<double>(2 * m * n * k), "FLOP"};
  }

  [[nodiscard]] DeviceBuffer<__half> upload_as_halves(const std::vector<float>& numbers) const {
    std::vector<__half> halves(numbers.size());
    std::transform(numbers.begin(), numbers.end(), halves.begin(),
                   [](float number) { return __float2half(number); });
    return {halves, stream()};
  }

  void restore_input() override { spoil(product_); }

  Failure verify(std::size_t /*variant*/) override {
    return expected_.check(product_.download(stream()));
  }

  void finish(Report& report, Progress& /*progress*/) override { report.facts = settings_.facts(); }

  DeviceBuffer<__half> a_, b_;
  DeviceBuffer<float> product_;
  verify::Expected<float> expected_;
};

}  // namespace hipladder::matrix_cores
