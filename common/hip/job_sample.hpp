// The shape of every sample, and its way from `main` to the report: docs/adding-a-sample.md.
#pragma once

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/keys/key_array.hpp"
#include "common/memory_need.hpp"
#include "common/options.hpp"
#include "common/program.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"
#include "common/rung.hpp"
#include "common/timing.hpp"

namespace hipladder {

/// Runs each chosen rung of a table on `job_`. `Runtime` is the base that does init, launch and
/// close. A `variant` is a rung's position in the table.
template <typename Job, typename Flags, typename Runtime = HipSample>
class JobSample : public Runtime {
 public:
  using Settings = Flags;
  using Table = RungTable<Job, Runtime>;
  /// Reports errors, and gives the exit code. Processes that share a job need one of their own.
  static constexpr auto run_process = run_program;

  JobSample(Table table, Options options, Settings settings)
      : Runtime(options),
        settings_(std::move(settings)),
        table_(std::move(table)),
        options_(std::move(options)),
        chosen_(options_.choose(table_.ideas())) {}
  virtual ~JobSample() = default;

  Report run() {
    Progress progress("setting up");
    Report report;
    report.sample = table_.name;
    report.device = this->device();
    report.problem = set_up(progress);
    for (const std::size_t variant : chosen_) report.variants.push_back(measure(variant, progress));
    finish(report, progress);
    return report;
  }

 protected:
  /// Makes the input and the reference, and fills in `job_`.
  virtual Problem set_up(Progress& progress) = 0;
  /// Readies what one rung needs, untimed.
  virtual void prepare(std::size_t /*variant*/) {}
  virtual void restore_input() = 0;
  virtual void run_variant(std::size_t variant) {
    if (!is_empty_) rung(variant).run(*this, job_);
  }
  virtual Failure verify(std::size_t variant) = 0;
  /// Adds to the report and, if it has passed, writes the output.
  virtual void finish(Report& /*report*/, Progress& /*progress*/) {}

  /// Throws unless there is memory for `need` and the rungs' scratch. Call it once `job_` has its
  /// sizes, and before making the inputs.
  void admit(MemoryNeed need) const {
    std::size_t scratch = 0;
    for (const std::size_t variant : chosen_) scratch = std::max(scratch, scratch_of(variant));
    need.device_bytes += scratch;
    require_memory(need, this->free_memory());
  }

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Rung<Job, Runtime>& rung(std::size_t variant) const {
    return table_.rungs[variant];
  }
  [[nodiscard]] const std::vector<std::size_t>& chosen() const { return chosen_; }

  /// Whether this rung's result is the output: it is the highest chosen, the vendor's aside.
  [[nodiscard]] bool gives_output(std::size_t variant) const {
    const bool skips_last = chosen_.size() > 1 && rung(chosen_.back()).is_vendor();
    return variant == chosen_.rbegin()[skips_last ? 1 : 0];
  }

  Settings settings_;
  Job job_{};
  bool is_empty_ = false;  ///< Set it if the rungs cannot take a job with nothing to do.
  Stopwatch stopwatch_ = time_on_host;  ///< Says when the runs have taken long enough.

 private:
  Measurement measure(std::size_t variant, Progress& progress);

  [[nodiscard]] std::size_t scratch_of(std::size_t variant) const {
    return is_empty_ ? 0 : rung(variant).scratch_bytes(job_);
  }

  Table table_;
  Options options_;
  std::vector<std::size_t> chosen_;
};

template <typename Job, typename Flags, typename Runtime>
Measurement JobSample<Job, Flags, Runtime>::measure(std::size_t variant, Progress& progress) {
  Measurement result;
  result.name = rung(variant).name;
  std::size_t runs_begun = 0;
  const auto timed_run = [&] {
    progress.set(result.name + ": run " + std::to_string(++runs_begun));
    if (options_.before_run) options_.before_run(result.name);
    restore_input();
    this->launches_ = 0;
    return this->time_on_device([&] { run_variant(variant); });
  };
  const auto verify_run = [&] {
    progress.set(result.name + ": verifying");
    if (!result.failure) result.failure = verify(variant);
  };

  this->resize_scratch(0);  // The last rung's goes first, to make room.
  prepare(variant);
  result.scratch_bytes = scratch_of(variant);
  this->resize_scratch(result.scratch_bytes);

  // The first run warms up: it loads the code and fills the caches. It is verified, as is the
  // last, because a kernel that leaves state behind may be right only once.
  timed_run();
  verify_run();
  const Timing timing = time_repeatedly(options_.repeat, timed_run, stopwatch_);
  verify_run();

  result.milliseconds = timing.median_milliseconds;
  result.runs = timing.runs;
  if (!rung(variant).is_vendor()) result.launches = this->launches_;
  return result;
}

/// A sample's rungs, and a function that makes the sample and runs it.
template <typename Sample>
struct SampleProgram {
  typename Sample::Table table;
  std::function<Report(const Options&, typename Sample::Settings)> run;
};

template <typename Sample>
SampleProgram<Sample> program_of(const typename Sample::Table& table) {
  return {table, [table](const Options& options, const typename Sample::Settings& settings) {
            return Sample(table, options, settings).run();
          }};
}

/// For a sample that is a template on its key. `tables` is one table, or a tuple with one for each
/// type of job. Its settings `open` the keys, and so learn which type to run.
template <template <typename> class Sample, typename Tables>
SampleProgram<Sample<std::uint32_t>> program_of(const Tables& tables) {
  const auto run = [all = std::tuple(tables)](const Options& options, auto settings) {
    settings.open(options);
    return with_key_type(settings.keys.type, [&](auto key) {
      using Typed = Sample<decltype(key)>;
      return Typed(std::get<typename Typed::Table>(all), options, std::move(settings)).run();
    });
  };
  return {std::get<0>(std::tuple(tables)), run};
}

/// Parses the flags, and only then touches a device. Prints the report, and returns the exit code.
template <typename Sample>
int sample_main(const SampleProgram<Sample>& program, int argc, const char* const* argv) {
  const auto& table = program.table;
  return Sample::run_process(table.name, [&] {
    Options options;
    typename Sample::Settings settings;
    CommandLine line(table.name, table.summary, describe_rungs(table.ideas()));
    options.add_flags(line);
    settings.add_flags(line);
    if (!line.parse(argc, argv)) return ExitCode::passed;
    static_cast<void>(options.choose(table.ideas()));  // Refuses a wrong name.
    if (options.list_devices) return print_devices(Sample::devices());
    return print_report(program.run(options, settings), options.json);
  });
}

}  // namespace hipladder
