// Random kernels must give the answers of lanes in step. Each seed makes one kernel.
//
// HIPLADDER_TEST_SEEDS=1000-1499 tries other seeds, and HIPLADDER_TEST_FLAGS adds to the compiler's
// flags.
#include <algorithm>
#include <cstdio>
#include <sstream>
#include <utility>

#include "tests/hipcc-cpu/fixture.hpp"
#include "tests/hipcc-cpu/random_kernels/tree.hpp"

namespace hipladder::random_kernels {
namespace {

constexpr unsigned kernels_per_file = 150;
constexpr unsigned wave_sizes[] = {64, 32};

struct Case {
  std::string name;
  std::string source;
  std::vector<unsigned> answers[2];  ///< On each device.
};

/// The first kernel of this seed whose answers are well defined.
Case case_of(unsigned seed) {
  const std::string name = "seed_" + std::to_string(seed);
  for (std::mt19937 random(seed);;) {
    const Kernel kernel = draw_kernel(random);
    const auto wide = answers_of(kernel, wave_sizes[0]);
    const auto narrow = wide ? answers_of(kernel, wave_sizes[1]) : std::nullopt;
    if (narrow) return {name, source_of(kernel, name), {*wide, *narrow}};
  }
}

std::string program_of(const std::vector<Case>& cases) {
  std::ostringstream program;
  program << "#define BLOCKS " << blocks << "\n#define BLOCK_THREADS " << block_threads
          << "\n#include \"random_kernels.hpp\"\n";
  for (const Case& one : cases) program << one.source;
  program << "int main() { return run_all({";
  for (const Case& one : cases) program << one.name << "::kernel, ";
  program << "}); }\n";
  return program.str();
}

std::vector<unsigned> numbers_of_next_line(std::istream& lines) {
  std::string line;
  std::getline(lines, line);
  std::istringstream numbers(line);
  return {std::istream_iterator<unsigned>(numbers), {}};
}

class RandomKernels : public HipccCpu {
 protected:
  static void compare(const std::vector<Case>& cases, const std::string& flags) {
    put("random.hip", program_of(cases));
    std::istringstream lines(
        output_of("hipcc-cpu " + flags + " $HIPLADDER_TEST_FLAGS random.hip && ./a.out"));
    for (const Case& one : cases) {
      std::ostringstream faults;
      for (const unsigned device : {0, 1}) {
        const std::vector<unsigned> answers = numbers_of_next_line(lines);
        const std::vector<unsigned>& right = one.answers[device];
        ASSERT_EQ(answers.size(), right.size()) << one.source;
        const std::size_t wrong =
            std::mismatch(right.begin(), right.end(), answers.begin()).first - right.begin();
        if (wrong == right.size()) continue;
        faults << " With " << wave_sizes[device] << " lanes, thread " << wrong % block_threads
               << " of block " << wrong / block_threads << " is the first that is wrong.";
      }
      if (!faults.str().empty())
        ADD_FAILURE() << one.name << ", " << flags << ":" << faults.str() << "\n" << one.source;
    }
  }

  static void try_seeds(const std::string& flags, unsigned first, unsigned last) {
    if (const char* const seeds = std::getenv("HIPLADDER_TEST_SEEDS")) {
      ASSERT_TRUE(std::sscanf(seeds, "%u-%u", &first, &last) == 2 && first <= last)
          << "HIPLADDER_TEST_SEEDS must be FIRST-LAST";
    }
    std::vector<Case> cases;
    for (std::uint64_t seed = first; seed <= last; ++seed) {
      cases.push_back(case_of(seed));
      if (cases.size() == kernels_per_file || seed == last)
        compare(std::exchange(cases, {}), flags);
    }
  }
};

TEST_F(RandomKernels, RunInStepUnoptimised) { try_seeds("-O0", 0, 149); }

// An optimised kernel takes ten times as long to compile.
TEST_F(RandomKernels, RunInStepOptimised) { try_seeds("-O3", 0, 23); }

}  // namespace
}  // namespace hipladder::random_kernels
