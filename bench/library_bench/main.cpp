// Times the library beside the vendor's. A benchmark's time is the library's. Each contender has
// two counters: its median microseconds, and the median ratio of its time to the library's.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <hipladder/network.hpp>
#include <map>
#include <memory>

#include "bench/library_bench/inputs.hpp"
#include "bench/library_bench/races.hpp"
#include "common/command_line.hpp"
#include "common/hip/devices.hpp"
#include "common/program.hpp"
#include "platforms/describe.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::bench {
namespace {

class Suite {
 public:
  Suite(std::size_t keys, std::size_t long_keys) : keys_(keys), long_keys_(long_keys) {
    add_arrays();
    add_rows();
    add_segments();
    add_top_k();
    add_long("u32", inputs::random_u32);
    add_long("u64", inputs::random_u64);
    add_long("f32", inputs::normal);
    add_long("sorted", inputs::sorted);
    add_long("few", inputs::few);
    add_long("equal", inputs::equal);
    add_long("crowded", inputs::crowded);
    add_long("repeated", inputs::repeated);
  }

  /// A wrong result spoils only its own benchmark, and the rest still run.
  ExitCode run() {
    benchmark::RunSpecifiedBenchmarks();
    return verdict_;
  }

 private:
  using Entrants = std::function<std::vector<Contender>()>;

  /// Made when a benchmark first asks for it.
  template <typename Key>
  const Workspace<Key>& input(const std::string& name, Key (*key_at)(std::size_t),
                              std::size_t count) {
    std::shared_ptr<void>& space = inputs_[name];
    if (!space) space = std::make_shared<Workspace<Key>>(inputs::tabulate(key_at, count), stream_);
    return *static_cast<const Workspace<Key>*>(space.get());
  }

  const Integers& integers() { return input("integers", inputs::random_u32, keys_); }

  // Twice the keys, for the one shape of top-k that reads that many.
  const Floats& floats() { return input("floats", inputs::normal, 2 * keys_); }
  const Floats& rising() { return input("rising", inputs::rising, 2 * keys_); }

  void add_arrays() {
    for (std::size_t length = 1024; length <= keys_; length *= 2) {
      add(fmt::format("array/{}", length), [=] { return array_race(integers(), length); });
    }
    for (const std::size_t length : {1'000'000, (1 << 20) + 1}) {
      if (length <= keys_)
        add(fmt::format("array/{}", length), [=] { return array_race(integers(), length); });
    }
  }

  void add_rows() {
    for (const std::size_t length : {32, 100, 128, 256, 1000, 1024, 4096, 5000, 16384}) {
      const Rows rows{keys_ / network::padded_length(length), length};
      add(fmt::format("rows/{}", length), [=] { return rows_race(integers(), floats(), rows); });
      if (length != network::padded_length(length)) continue;
      add(fmt::format("argsort/{}", length), [=] { return argsort_race(floats(), rows); });
    }
  }

  void add_segments() {
    for (const std::size_t longest : {8, 64, 1024, 1100, 5000}) {
      add(fmt::format("segments/{}", longest),
          [=] { return segments_race(integers(), keys_, longest, stream_); });
    }
  }

  void add_top_k() {
    const std::pair<Rows, std::size_t> shapes[] = {
        {{1, 131072}, 50},   {{1, 1 << 24}, 100},  {{64, 131072}, 50}, {{1024, 131072}, 50},
        {{4096, 16384}, 32}, {{4096, 16384}, 256}, {{262144, 256}, 8},
    };
    for (const auto& shape : shapes) {
      const Rows rows = shape.first;
      if (rows.count * rows.length > 2 * keys_) continue;
      add(fmt::format("top_k/{}/{}/{}", rows.count, rows.length, shape.second),
          [=] { return top_k_race(floats(), rising(), rows, shape.second); });
    }
  }

  template <typename Key>
  void add_long(const std::string& name, Key (*key_at)(std::size_t)) {
    const std::size_t shortest = std::min<std::size_t>(1 << 22, long_keys_);
    for (std::size_t length = shortest; length <= long_keys_; length *= 2) {
      add(fmt::format("long_{}/{}", name, length), [=] {
        // These come last, and take gigabytes each, so each makes room for itself.
        if (inputs_.count(name) == 0) inputs_.clear();
        return long_race(input(name, key_at, long_keys_), length);
      });
    }
  }

  void measure(benchmark::State& state, const std::vector<Contender>& contenders) const {
    Race race(stream_, contenders);
    while (state.KeepRunning()) state.SetIterationTime(race.run_round() / 1e6);
    for (std::size_t i = 0; i < race.size(); ++i) {
      state.counters[race.name(i) + " us"] = race.median_microseconds(i);
      if (i > 0) state.counters[race.name(i) + " ratio"] = race.median_ratio(i);
    }
    if (const double share = contenders.front().scratch_share; share > 0) {
      state.counters["scratch share"] = share;
    }
  }

  void add(const std::string& name, const Entrants& entrants) {
    const auto run_one = [=](benchmark::State& state) {
      try {
        measure(state, entrants());
      } catch (const Error& error) {
        if (error.code() != ExitCode::wrong_result) throw;
        verdict_ = error.code();
        state.SkipWithError(error.what());
      }
    };
    benchmark::RegisterBenchmark(name.c_str(), run_one)
        ->UseManualTime()
        ->Iterations(Race::rounds)
        ->Unit(benchmark::kMicrosecond);
  }

  std::size_t keys_;
  std::size_t long_keys_;
  Stream stream_;
  std::map<std::string, std::shared_ptr<void>> inputs_;
  ExitCode verdict_ = ExitCode::passed;
};

}  // namespace
}  // namespace hipladder::bench

int main(int argc, char** argv) {
  using namespace hipladder;
  return run_program("library_bench", [&] {
    // Google Benchmark takes its own flags and leaves the rest, but would answer --help itself.
    if (std::count(argv, argv + argc, std::string_view("--help")) == 0) {
      benchmark::Initialize(&argc, argv);
    }
    unsigned device = 0;
    unsigned log2_keys = platform::runs_on_host() ? 18 : 0;  // 0 leaves each job its own default.
    CommandLine line("library_bench", "Times the library beside the vendor's, and verifies both.",
                     "Google Benchmark's flags work too, such as --benchmark_filter=rows.");
    line.add_number("--device", device, 0, 1024, "The device to run on (default: 0)");
    line.add_number("--log2keys", log2_keys, 14, 28,
                    "The largest job (default: 26, and 28 for long arrays; 18 on a CPU)");
    if (!line.parse(argc, argv)) return ExitCode::passed;

    benchmark::AddCustomContext("device", use_hip_device(device).name);
    const auto keys_or = [&](unsigned log2_default) {
      return std::size_t{1} << (log2_keys == 0 ? log2_default : log2_keys);
    };
    return bench::Suite(keys_or(26), keys_or(28)).run();
  });
}
