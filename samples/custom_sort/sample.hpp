#pragma once

#include <fmt/format.h>

#include "common/hip/job_sample.hpp"
#include "common/sorting/sort_options.hpp"
#include "kernels/custom_sort/job.hpp"
#include "verify/leaderboard.hpp"

namespace hipladder::custom_sort {

RungTable<Job> ladder();  // In rungs.cpp.

/// Only the length, the direction and `print` apply to players.
struct Settings : SortOptions {
  static constexpr std::size_t default_length = 10'000;

  Settings() { increasing = false; }

  void add_flags(CommandLine& line) {
    add_length_and_direction(line, std::to_string(default_length));
    line.add_switch("--print", print, "Show the first ten of the result");
  }
};

/// It has no device buffers: the library's call takes host iterators, and does its own copies.
class CustomSort : public JobSample<Job, Settings> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& progress) override {
    const std::size_t length = settings_.length.value_or(Settings::default_length);
    const std::string players = fmt::format("{} player{}", length, length == 1 ? "" : "s");
    // The input, the reference, the container, and for a deque its slack and its gathered copy.
    const std::size_t bytes = length * sizeof(Player);
    admit({"sorting " + players, 4 * bytes + bytes / 8, bytes});
    job_.device = static_cast<int>(options().device);
    job_.increasing = settings_.increasing;

    progress.set("computing the reference");
    reference_ = input_ = verify::generate_leaderboard<Player>(length, options().seed);
    host_milliseconds_ =
        time_on_host([&] { verify::sort_leaderboard(reference_, job_.increasing); });
    return {players + ", by " + settings_.direction() + " score and then by time",
            static_cast<double>(length), "records"};
  }

  void prepare(std::size_t variant) override {
    job_.players = Vector();
    if (rung(variant).name == "deque") job_.players = Deque();
  }

  void restore_input() override {
    std::visit([&](auto& players) { players.assign(input_.begin(), input_.end()); }, job_.players);
  }

  Failure verify(std::size_t /*variant*/) override {
    const auto check_all = [&](const auto& players) {
      return verify::check_leaderboard(players, input_, reference_);
    };
    return std::visit(check_all, job_.players);
  }

  void finish(Report& report, Progress& /*progress*/) override {
    report.facts = {{"length", std::uint64_t{input_.size()}},
                    {"sort", std::string(job_.increasing ? "inc" : "dec")}};
    report.host = {"std::sort", std::nullopt, host_milliseconds_, 1, 0, std::nullopt};
    if (!settings_.print) return;
    report.notes = fmt::format("{:>10}{:>7}{:>9}\n", "id", "score", "seconds");
    for (std::size_t i = 0; i < std::min<std::size_t>(input_.size(), 10); ++i) {
      const Player one = std::visit([&](const auto& players) { return players[i]; }, job_.players);
      report.notes += fmt::format("{:>10}{:>7}{:>9.2f}\n", one.id, one.score, one.seconds);
    }
    report.notes += '\n';
  }

  Vector input_, reference_;
  double host_milliseconds_ = 0;
};

}  // namespace hipladder::custom_sort
