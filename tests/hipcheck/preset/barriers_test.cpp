// Takes each barrier out of our kernels in turn, and each wait out of our samples, and expects a
// report.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "platforms/check/kinds.hpp"
#include "tests/support/program.hpp"

namespace hipladder {
namespace {

namespace fs = std::filesystem;

struct Workload {
  const char* path;  ///< Part of the paths whose barriers it passes.
  const char* command;
};

// Other tests show that these are clean with every barrier in place.
constexpr Workload workloads[] = {
    {"common/hip/", "vector_add -n 5000 --repeat 1"},
    {"/vector_add/", "vector_add -n 5000 --repeat 2"},
    {"kernels/bitonic_sort/", "bitonic_sort --variant shared -n 256"},
    {"kernels/bitonic_sort/", "bitonic_sort --variant wave -n 1024"},
    {"kernels/bitonic_sort/", "bitonic_sort --variant registers -n 4096 --repeat 1"},
    {"kernels/row_sort/", "row_sort --variant shared --rows 3 --row-length 100"},
    {"kernels/matrix_transpose/", "matrix_transpose --rows 40 --columns 40 --repeat 1"},
    {"kernels/reduction/", "reduction -n 256 --repeat 1"},
    {"kernels/histogram/", "histogram -n 5000 --repeat 1"},
    {"kernels/prefix_sum/", "prefix_sum -n 256 --repeat 1"},
    {"kernels/convolution/", "convolution --width 32 --height 8 --repeat 1"},
    {"kernels/matrix_multiply/", "matrix_multiply -n 20 --repeat 1"},
    {"kernels/matrix_cores/", "matrix_cores -n 40 --repeat 1"},
    {"kernels/softmax/", "softmax --rows 1 --columns 300 --repeat 1"},
    {"/heat/", "heat --width 40 --height 20 --steps 3 --repeat 1"},
    {"kernels/nbody/", "nbody -n 257 --steps 1 --variant tiled,tuned --repeat 1"},
    {"kernels/floyd_warshall/", "floyd_warshall -n 65 --variant blocked,tuned --repeat 1"},
    {"7_window.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLookBack.*0'"},
    {"tournament.hpp", "top_k --variant tuned --rows 1 --row-length 5000 -k 8"},
    {"tournament.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.TopK*0'"},
    {"radix_select.hpp", "top_k --variant tuned --rows 1 --row-length 9000 -k 300"},
    {"radix_select.hpp", "top_k --variant tuned --rows 1 --row-length 33000 -k 300"},
    {"block_sum.hpp", "top_k --variant tuned --rows 1 --row-length 9000 -k 300"},
    {"partition/", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.Partition*0'"},
    {"partition/", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.Argsort*0'"},
    {"bulky_sort.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.SegmentPast*0'"},
    {"counting/", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.Argsort*0'"},
    {"grids.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.Jobs*0'"},
    {"short_segments.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.Short*0'"},
    {"detail/kernels.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.RowOf*0'"},
    {"detail/kernels.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.TwoTiles*0'"},
    {"hipladder/", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.Block*0'"},
};

/// Each as FILE:LINE. `spared` names files and folders.
std::vector<std::string> calls_in(const char* folder, std::initializer_list<const char*> calls,
                                  std::initializer_list<const char*> spared) {
  std::vector<std::string> places;
  for (const fs::path& path : fs::recursive_directory_iterator(fs::path(SOURCE_FOLDER) / folder)) {
    const std::string name = path.lexically_relative(SOURCE_FOLDER).string();
    const auto is_named = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (!fs::is_regular_file(path) || path.extension() == ".md" ||
        std::any_of(spared.begin(), spared.end(), is_named)) {
      continue;
    }
    std::ifstream file(path);
    std::string line;
    for (int number = 1; std::getline(file, line); ++number) {
      const std::string code = line.substr(0, line.find("//"));
      for (const char* call : calls) {
        if (code.find(call) == std::string::npos) continue;
        places.push_back(name + ":" + std::to_string(number));
      }
    }
  }
  return places;
}

void expect_each_needed(const std::vector<std::string>& places) {
  const ScratchFolder folder;
  setenv("CHECKED_TESTS", CHECKED_TESTS, 1);
  ASSERT_FALSE(places.empty());
  for (const std::string& place : places) {
    setenv(checker::skip_variable, place.c_str(), 1);
    bool is_reported = false;
    for (const auto& [path, command] : workloads) {
      if (is_reported || place.find(path) == std::string::npos) continue;
      is_reported = run_command(command).err.find("hipcheck: [") != std::string::npos;
    }
    EXPECT_TRUE(is_reported) << "no workload needs " << place << ": add one, or drop that call";
  }
  unsetenv(checker::skip_variable);
}

/// This is the longest test, so it comes in two halves, which ctest runs side by side.
class Barriers : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Half, Barriers, testing::Values(0, 1));

TEST_P(Barriers, DoingWithoutAnyOneIsReported) {
  // platform.hpp only defines wave_barrier, whose calls count.
  const std::vector<std::string> all =
      calls_in("kernels", {"__syncthreads(", "__syncwarp(", "wave_barrier("}, {"platform.hpp"});
  std::vector<std::string> half;
  for (std::size_t i = GetParam(); i < all.size(); i += 2) half.push_back(all[i]);
  expect_each_needed(half);
}

TEST(Waits, DoingWithoutAnyOneIsReported) {
  // One waits only on HIP-CPU. Three wait in order to hear of errors, since their copies are of
  // pageable memory. The others wait for the sake of a clock, or of printf, or are in whole
  // programs that have tests of their own.
  const std::initializer_list<const char*> spared = {
      "platform.hpp",     "algorithm.hpp", "device_buffer.hpp", "heat/sample.hpp",
      "bitonic_sort_mpi", "first_steps",   "runtime_steps"};
  for (const char* folder : {"common/hip", "kernels", "samples"}) {
    expect_each_needed(calls_in(folder,
                                {"StreamSynchronize(", "DeviceSynchronize(", "EventSynchronize(",
                                 " synchronize();", ".synchronize();"},
                                spared));
  }
}

}  // namespace
}  // namespace hipladder
