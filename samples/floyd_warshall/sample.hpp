#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "common/arrays/size_flags.hpp"
#include "common/counted.hpp"
#include "common/hip/job_sample.hpp"
#include "common/keys/file_flags.hpp"
#include "common/keys/key_files.hpp"
#include "common/keys/output_file.hpp"
#include "platforms/host/error.hpp"
#include "samples/floyd_warshall/route.hpp"

namespace hipladder::floyd_warshall {

RungTable<Job> ladder();  // In rungs.cpp.

struct Settings {
  static constexpr std::size_t max_nodes = 32768;  // An index into the matrix fits 32 bits.

  std::size_t nodes = 250;
  unsigned from = 0;
  std::optional<unsigned> to;
  std::optional<std::string> output;

  void add_flags(CommandLine& line) {
    add_size(line, "-n,--nodes", nodes, max_nodes, "How many towns");
    line.add_number("--from", from, 0, max_nodes, "The town where the route starts (default: 0)");
    line.add_number("--to", to, 0, max_nodes, "Where it ends (default: the farthest in reach)");
    add_picture_or_array(line, output, ".svg", "Writes the route as .svg, or the matrix as .npy");
  }
};

class FloydWarshall : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& progress) override {
    if (std::max(settings_.from, settings_.to.value_or(0)) >= settings_.nodes) {
      refuse(fmt::format("--from and --to: the towns are 0 to {}", settings_.nodes - 1));
    }
    const std::size_t n = (settings_.nodes + largest_tile - 1) / largest_tile * largest_tile;
    const std::string description = "the paths among " + counted(settings_.nodes, "town");
    admit({description, 5 * n * n * sizeof(unsigned), n * n * sizeof(unsigned)});

    towns_ = verify::random_towns(settings_.nodes, options().seed);
    towns_.resize(n);
    edges_.assign(n * n, no_path);
    for (std::size_t i = 0; i < n; ++i) {
      edges_[i * n + i] = 0;
      for (const verify::Road& road : towns_[i].roads) edges_[i * n + road.to] = road.length;
    }
    progress.set("computing the reference");
    expected_ = verify::all_distances(towns_, no_path);

    distances_ = DeviceBuffer<unsigned>(n * n);
    job_ = {static_cast<unsigned>(n), distances_.data()};
    return {description, static_cast<double>(2 * n * n * n), "op"};
  }

  void restore_input() override { distances_.upload(edges_, stream()); }

  Failure verify(std::size_t /*variant*/) override {
    result_ = distances_.download(stream());
    const Failure failure = expected_.check(result_);
    return failure ? failure : verify::check_by_dijkstra(towns_, no_path, result_);
  }

  void finish(Report& report, Progress& progress) override {
    report.facts = {{"nodes", settings_.nodes}};
    const bool writes = is_due(settings_.output, report, progress);
    if (!report.passed()) return;  // Wrong distances lead nowhere.

    const unsigned from = settings_.from, to = settings_.to.value_or(farthest_from(from));
    const std::vector<unsigned> route = route_between(from, to, towns_, result_);
    const std::string summary =
        route.empty() ? fmt::format("No path leads from town {} to town {}.", from, to)
                      : fmt::format("The route from town {} to town {} has length {}: {}.", from,
                                    to, distance(from, to), fmt::join(route, " "));
    report.notes = summary + "\n";
    if (!writes) return;

    const std::string& path = *settings_.output;
    const std::size_t n = settings_.nodes;
    if (!is_npy_path(path)) return write_file(path, to_svg(towns_, n, route, summary));
    Keys matrix = std::vector<float>(n * n);
    for (std::size_t i = 0; i < n * n; ++i) {
      const unsigned length = distance(i / n, i % n);
      std::get<std::vector<float>>(matrix)[i] =
          length == no_path ? std::numeric_limits<float>::infinity() : static_cast<float>(length);
    }
    write_key_files({{path, matrix, {n, n}}});
  }

  [[nodiscard]] unsigned distance(std::size_t from, std::size_t to) const {
    return result_[from * job_.nodes + to];
  }

  [[nodiscard]] unsigned farthest_from(unsigned from) const {
    unsigned farthest = from;
    for (unsigned to = 0; to < job_.nodes; ++to) {
      if (distance(from, to) < no_path && distance(from, to) > distance(from, farthest))
        farthest = to;
    }
    return farthest;
  }

  verify::RoadMap towns_;
  std::vector<unsigned> edges_, result_;
  DeviceBuffer<unsigned> distances_;
  verify::Expected<unsigned> expected_;
};

}  // namespace hipladder::floyd_warshall
