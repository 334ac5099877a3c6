// Measures who does the work: the host or the kernels, and how many of their threads.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <string_view>
#include <utility>

#include "platforms/check/buffers.hpp"
#include "platforms/check/kinds.hpp"
#include "platforms/check/launch.hpp"
#include "platforms/check/observer.hpp"
#include "platforms/check/report.hpp"
#include "platforms/host/lasting.hpp"
#include "tools/grade/judge/parts.hpp"

namespace hipladder::judge {
namespace {

/// No exercise's answer is as long as this, and a large scratch buffer would fill the records.
constexpr std::size_t most_bytes_of_a_buffer = 256 << 10;
constexpr std::size_t most_bytes_of_all_buffers = 4 << 20;

class Work final : public checker::Observer {
 public:
  bool lets_kernels_run = true;

  bool admits_launch() override {
    // The checker reads this in the first launch, by when the program could have changed it.
    setenv(checker::reverse_variable, is_reversed_ ? "1" : "0", 1);
    end_launch();
    if (!lets_kernels_run) record_buffers();
    return lets_kernels_run;
  }

  void note_access(unsigned rank, std::size_t bytes) override {
    if (std::exchange(block_, checker::blocks_started()) != checker::blocks_started())
      bytes_of_thread_.fill(0);
    bytes_of_launch_ += bytes;
    bytes_of_busiest_ = std::max(bytes_of_busiest_, bytes_of_thread_[rank] += bytes);
  }

  void note_matrix_instruction() override { matrix_instructions_ += 1.0 / warpSize; }

  void record_totals() {
    end_launch();
    const double threads = all_bytes_ > 0 ? weighted_threads_ / all_bytes_ : 0;
    record(grade::Tag::work, {static_cast<int>(threads), static_cast<int>(matrix_instructions_),
                              checker::anything_reported() ? 1 : 0});
  }

 private:
  /// A launch has as many threads at work as it would take if each were as busy as its busiest.
  /// Launches count by their bytes, so a small last step on one thread costs little.
  void end_launch() {
    const auto bytes = static_cast<double>(std::exchange(bytes_of_launch_, 0));
    const auto busiest = static_cast<double>(std::exchange(bytes_of_busiest_, 0));
    if (bytes > 0) weighted_threads_ += bytes * bytes / busiest;
    all_bytes_ += bytes;
    block_ = UINT64_MAX;
  }

  void record_buffers() {
    for (const checker::Buffer* buffer : checker::live_allocations()) {
      const std::string_view bytes(checker::pointer_to(buffer->begin),
                                   std::min<std::size_t>(buffer->bytes, most_bytes_of_a_buffer));
      if (recorded_bytes_ > most_bytes_of_all_buffers) return;
      if (!recorded_.insert(std::hash<std::string_view>()(bytes)).second) continue;
      recorded_bytes_ += bytes.size();
      record(grade::Tag::buffer, bytes.data(), bytes.size() / sizeof(int));
    }
  }

  bool is_reversed_ = checker::number_in(checker::reverse_variable) != 0;
  std::uint64_t block_ = UINT64_MAX;
  std::array<std::uint64_t, 1024> bytes_of_thread_{};
  std::uint64_t bytes_of_busiest_ = 0;
  std::uint64_t bytes_of_launch_ = 0;
  double all_bytes_ = 0;
  double weighted_threads_ = 0;
  double matrix_instructions_ = 0;
  std::set<std::size_t> recorded_;
  std::size_t recorded_bytes_ = 0;
};

}  // namespace

void watch_kernels(bool lets_them_run) {
  lasting<Work>().lets_kernels_run = lets_them_run;
  checker::observer = &lasting<Work>();
  std::atexit([] { lasting<Work>().record_totals(); });
}

}  // namespace hipladder::judge
