// hipcheck's verdict, and the flags that a class or a CI job gives it.
#include "tool_test.hpp"

namespace hipladder::hipcc {
namespace {

using testing::AllOf;
using testing::Not;

TEST_F(Hipcheck, SaysWhereAProgramFailed) {
  EXPECT_EQ(check_source("int main() {\n  abort();\n}", {"--wave-size", "32"}), 1);
  EXPECT_THAT(output_, AllOf(HasSubstr("killed by signal 6"), HasSubstr("a.cpp:2"),
                             HasSubstr("the program itself failed"), Not(HasSubstr("64-lane"))));

  ASSERT_EQ(
      check_source("int main() {\n  if (hipFree(nullptr) == hipSuccess) return 7;\n}", {"--json"}),
      1);
  const Json run = Json::parse(output_)["runs"][0];
  EXPECT_EQ(run["failed"], true);
  EXPECT_EQ(run["exit_code"], 7);
  EXPECT_EQ(run["ended_at"]["line"], 2);
}

TEST_F(Hipcheck, NamesEachLineOfTheHostThatDependsOnAGpusConstant) {
  const std::string source = R"(
    #ifdef __gfx90a__
    constexpr int wave = 64;
    #else
    constexpr int wave = 32;
    #endif
    __host__ __device__ int twice(int x) { return x * wave / (wave / 2); }
    __global__ void kernel(int) { assert(twice(warpSize) > 0); }
    int main() {
      kernel<<<1, wave>>>(0);
      kernel<<<1, 1>>>(twice(1));
      kernel<<<1, warpSize>>>(0);
      kernel<<<1, warpSize>>>(0);  // hipcheck: ignore wave-size
    })";
  ASSERT_EQ(check_source(source, {"--json"}), 1);
  const Json findings = Json::parse(output_)["findings"];
  ASSERT_EQ(findings.size(), 2) << output_;
  EXPECT_EQ(findings[0]["events"][0]["line"], 10);
  EXPECT_EQ(findings[1]["events"][0]["line"], 12);
}

TEST_F(Hipcheck, TakesEveryFloatAtomicForTheHardwaresUnderTheUnsafeFlag) {
  const std::string source = R"(
    __global__ void add(float* sum) { atomicAdd(sum, 1); }
    int main() {
      float* sum;
      hipHostMalloc(&sum, 4), *sum = 0;
      add<<<1, 1>>>(sum);
      hipHostFree(sum);
    })";
  EXPECT_EQ(check_source(source, {"--gpu", "gfx1100", "-munsafe-fp-atomics"}), 1);
  EXPECT_THAT(output_, HasSubstr("fine-grained"));
}

TEST_F(Hipcheck, NamesTheLineOfEndlessRecursion) {
  EXPECT_EQ(check_source("__device__ void f(volatile int* p) { int q = *p; f(&q); *p = q; }\n"
                         "__global__ void deep() { int x = 0; f(&x); }\n"
                         "int main() { deep<<<1, 1>>>(); }"),
            1);
  EXPECT_THAT(output_, testing::ContainsRegex("stack overflow.*a.cpp:1.*in kernel deep"));
}

TEST_F(Hipcheck, EndsAKernelOrTheHostAtTheTimeout) {
  EXPECT_EQ(check_source("__global__ void halve() {\n"
                         "  for (unsigned t = 32; t >= 0; t >>= 1) __syncthreads();\n}\n"
                         "int main() { halve<<<1, 1>>>(); }",
                         {"--timeout", "0.3"}),
            1);
  EXPECT_THAT(output_, testing::ContainsRegex(
                           R"(timeout at .*a.cpp:2 .*thread \(0, 0, 0\), in kernel halve)"));
  EXPECT_EQ(check_source("#include <unistd.h>\nint main() { pause(); }", {"--timeout=0.3"}), 1);
  EXPECT_THAT(output_, HasSubstr("did not end"));
}

TEST_F(Hipcheck, FailsPastALimitOfCountsAtEitherWaveSize) {
  const fs::path file = programs / "strides.hip";
  ASSERT_EQ(check({file, "--max-bank-conflicts", "61", "--max-transactions", "0", "--json"}), 1);
  const Json exceeded = Json::parse(output_)["exceeded"];
  ASSERT_EQ(exceeded.size(), 4);
  EXPECT_EQ(exceeded[0]["total"], 62);
  const int most = std::max(exceeded[2]["total"].get<int>(), exceeded[3]["total"].get<int>());
  EXPECT_EQ(check({file, "--max-bank-conflicts", "62", "--max-transactions", std::to_string(most)}),
            0)
      << output_;
}

TEST_F(Hipcheck, SaysWhenALimitHadNothingToCount) {
  EXPECT_EQ(check_source("int main() {}", {"--max-transactions", "9", "--wave-size", "32"}), 0);
  EXPECT_THAT(output_, HasSubstr("as no kernel touched memory"));
}

TEST_F(Hipcheck, SaysThatARunWasSampledAndStillSeesTheLastBlock) {
  const std::string source =
      "__device__ int in[100], out[101];\n"
      "__global__ void k() { out[blockIdx.x] = in[blockIdx.x]; }\n"
      "int main() { k<<<BLOCKS, 1>>>(); }";
  EXPECT_EQ(check_source(source, {"--sample", "2", "-DBLOCKS=100"}), 0);
  EXPECT_THAT(output_, HasSubstr("sampled 2 blocks"));
  EXPECT_EQ(check_source(source, {"--sample", "2", "-DBLOCKS=101"}), 1);
}

TEST_F(Hipcheck, ListsWhatACommentHasSilenced) {
  EXPECT_EQ(check_source("__device__ int flag;\n"
                         "__global__ void k() { flag = 1; }  // hipcheck: ignore race\n"
                         "int main() { k<<<1, 2>>>(); }"),
            0);
  EXPECT_THAT(output_, HasSubstr("a.cpp:2: a comment silences a finding of the kind race"));
}

TEST_F(Hipcheck, WritesAPageInWhichTheSourceStaysText) {
  EXPECT_EQ(check_source("__global__ void k() {  // </pre><script>alert(1)</script>\n"
                         "  __shared__ int tile[64];\n  tile[threadIdx.x / 2] = 1;\n}\n"
                         "int main() { k<<<1, 64>>>(); }",
                         {"--html", folder_ / "page.html"}),
            1);
  EXPECT_THAT(read_file(folder_ / "page.html"),
              AllOf(HasSubstr("&#60;/pre&#62;&#60;script&#62;"), Not(HasSubstr("<script")),
                    HasSubstr("a race between two threads"), HasSubstr("<svg")));
}

TEST_F(Hipcheck, ReusesAddressSpaceUnderALimit) {
  std::ofstream(folder_ / "a.cpp")
      << "int main() { for (int i = 0; i < 100; ++i) { void* p;\n"
         "if (hipMalloc(&p, 40 << 20) != hipSuccess) return 1; hipFree(p); } }";
  EXPECT_EQ(run_words({"sh", "-c", R"(ulimit -v 7000000 && exec "$0" "$1")", HIPCHECK,
                       folder_ / "a.cpp"}),
            0)
      << output_ << errors_;
}

}  // namespace
}  // namespace hipladder::hipcc
