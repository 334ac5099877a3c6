// Takes each barrier out of our kernels in turn, and expects a report.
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
    {"kernels/bitonic_sort/", "bitonic_sort --variant shared -n 256"},
    {"kernels/bitonic_sort/", "bitonic_sort --variant wave -n 1024"},
    {"kernels/row_sort/", "row_sort --variant shared --rows 3 --row-length 100"},
    {"kernels/matrix_transpose/", "matrix_transpose --rows 40 --columns 40 --repeat 1"},
    {"kernels/reduction/", "reduction -n 256 --repeat 1"},
    {"kernels/histogram/", "histogram -n 5000 --repeat 1"},
    {"kernels/prefix_sum/", "prefix_sum -n 256 --repeat 1"},
    {"kernels/convolution/", "convolution --width 32 --height 8 --repeat 1"},
    {"kernels/matrix_multiply/", "matrix_multiply -n 20 --repeat 1"},
    {"look_back.hpp", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLookBack.*0'"},
    {"detail/select.hpp", "top_k --variant tuned --rows 1 --row-length 5000 -k 8"},
    {"hipladder/", "\"$CHECKED_TESTS\" --gtest_filter='CheckedLibrary.Block*0'"},
};

/// Each as FILE:LINE. platform.hpp only defines wave_barrier, whose calls count.
std::vector<std::string> barriers_in(const fs::path& folder) {
  std::vector<std::string> barriers;
  for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
    if (!fs::is_regular_file(path) || path.filename() == "platform.hpp") continue;
    std::ifstream file(path);
    std::string line;
    for (int number = 1; std::getline(file, line); ++number) {
      const std::string code = line.substr(0, line.find("//"));
      for (const char* call : {"__syncthreads(", "__syncwarp(", "wave_barrier("}) {
        if (code.find(call) == std::string::npos) continue;
        barriers.push_back(path.lexically_relative(folder.parent_path()).string() + ":" +
                           std::to_string(number));
      }
    }
  }
  return barriers;
}

TEST(Barriers, DoingWithoutAnyOneIsReported) {
  const ScratchFolder folder;
  setenv("CHECKED_TESTS", CHECKED_TESTS, 1);
  const std::vector<std::string> barriers = barriers_in(KERNELS);
  ASSERT_FALSE(barriers.empty());
  for (const std::string& barrier : barriers) {
    setenv(checker::skip_variable, barrier.c_str(), 1);
    bool is_reported = false;
    for (const auto& [path, command] : workloads) {
      if (is_reported || barrier.find(path) == std::string::npos) continue;
      is_reported = run_command(command).err.find("hipcheck: [") != std::string::npos;
    }
    EXPECT_TRUE(is_reported) << "no workload needs " << barrier << ": add one, or drop the barrier";
  }
  unsetenv(checker::skip_variable);
}

}  // namespace
}  // namespace hipladder
