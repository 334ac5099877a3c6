#pragma once

#include <map>

#include "common/hip/job_sample.hpp"
#include "platforms/describe.hpp"
#include "samples/bitonic_sort_mpi/results.hpp"
#include "verify/sorted_parts.hpp"

namespace hipladder::bitonic_mpi {

/// The rungs for keys of 4 bytes and of 8. In rungs.cpp.
std::tuple<RungTable<Job<std::uint32_t>>, RungTable<Job<std::uint64_t>>> ladder();

/// The ranks of a machine take the devices that they see in turn, from --device on.
inline Options on_own_device(Options options) {
  const std::vector<DeviceInfo> devices = hip_devices();
  require_device(devices, options.device);
  options.device = (options.device + Ranks::world().own_on_machine()) % devices.size();
  return options;
}

/// One rank. All the ranks run this class, in step.
template <typename Key>
class BitonicSortMpi : public JobSample<Job<verify::Bits<Key>>, Settings> {
  using Base = JobSample<Job<verify::Bits<Key>>, Settings>;
  using Base::job_, Base::settings_, Base::stream;

 public:
  static constexpr auto run_process = Ranks::run_program;

  BitonicSortMpi(typename Base::Table table, const Options& options, Settings settings)
      : Base(std::move(table), on_own_device(options), std::move(settings)) {
    // If each rank went by its own clock, one might begin a further run after the others stopped.
    this->stopwatch_ = [this](const auto& work) { return ranks_.gather(time_on_host(work))[0]; };
  }

 private:
  Problem set_up(Progress& progress) override {
    const Layout layout = settings_.layout;
    const Part part = layout.part_of(ranks_.own());
    job_ = {layout, ranks_.own(), settings_.keys.type, settings_.increasing, {}, part.count, {}};
    const std::size_t bytes = layout.share() * sizeof(Key);
    this->admit({"this machine's part of " + describe_keys(layout.length, job_.type),
                 2 * bytes + 3 * settings_.message_bytes, bytes, ranks_.count_on_machine(),
                 ranks_.count_sharing(platform::identity_of(this->device().index))});
    ranks_.meet();  // No rank takes memory while another still asks how much is free.

    input_ = settings_.template load<Key>(progress, part);
    result_.resize(part.count);
    keys_ = DeviceBuffer<verify::Bits<Key>>(part.count);
    job_.link = &link_.emplace(ranks_, stream(), settings_.message_bytes);
    Problem problem = settings_.problem();
    problem.description += fmt::format(", on {} rank{}", layout.ranks, layout.ranks > 1 ? "s" : "");
    return problem;
  }

  void restore_input() override {
    this->spoil();
    job_.keys = keys_.data();
    copy(device_keys(), input_.data(), job_.count, hipMemcpyHostToDevice, stream());
    ranks_.begin_exchanges();  // So that all the clocks start together.
  }

  void run_variant(std::size_t variant) override {
    Base::run_variant(variant);
    stream().synchronize();
    // All ranks synchronise here, so the clock stops only when the slowest rank is done.
    bytes_sent_[this->rung(variant).name] = ranks_.gather(job_.link->take_bytes_sent());
  }

  Failure verify(std::size_t /*variant*/) override {
    copy(result_.data(), device_keys(), job_.count, hipMemcpyDeviceToHost, stream());
    const auto summary = verify::summarise(input_, result_, job_.increasing);
    return verify::check_parts(ranks_.gather(summary), job_.increasing);
  }

  void finish(Report& report, Progress& progress) override {
    const Keys result = std::move(result_);
    report.facts = settings_.facts();
    report.facts.emplace_back("ranks", std::uint64_t{ranks_.count()});
    for (Measurement& row : report.variants) row.bytes_sent = bytes_sent_.at(row.name);
    if (settings_.print) {
      report.notes = list_parts("before:", std::move(input_));
      report.notes += list_parts("after: ", result) + '\n';
    }
    if (!this->options().json) report.notes += describe_ranks(report, job_.layout);
    if (ranks_.own() != 0) report.notes.clear();
    if (is_due(settings_.output, report, progress))
      write_parts(*settings_.output, settings_, result);
  }

  [[nodiscard]] Key* device_keys() const { return reinterpret_cast<Key*>(job_.keys); }

  Ranks& ranks_ = Ranks::world();
  std::vector<Key> input_, result_;
  DeviceBuffer<verify::Bits<Key>> keys_;
  std::optional<Link> link_;
  std::map<std::string_view, std::vector<std::uint64_t>> bytes_sent_;
};

}  // namespace hipladder::bitonic_mpi
