// The counts of each GPU, and the page that explains them.
#include "platforms/check/memory_model.hpp"
#include "tool_test.hpp"

namespace hipladder::hipcc {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::Not;

/// The lanes that are served with `lane`.
std::vector<unsigned> group_with(unsigned lane, const char* gpu, bool writes, std::size_t bytes) {
  const checker::Banking banking = checker::banking_of(gpu, writes, bytes);
  std::vector<unsigned> lanes;
  for (unsigned other = 0; other < 64; ++other) {
    if (banking.group_of(other) == banking.group_of(lane)) lanes.push_back(other);
  }
  return lanes;
}

TEST(Banks, EachFamilyHasItsOwnGroupsOfLanes) {
  for (const char* gpu : {"gfx90a", "gfx942", "gfx1100"}) {
    EXPECT_THAT(group_with(0, gpu, false, 16), ElementsAre(0, 1, 2, 3, 20, 21, 22, 23));
    EXPECT_THAT(group_with(8, gpu, false, 16), ElementsAre(8, 9, 10, 11, 28, 29, 30, 31));
    EXPECT_THAT(group_with(0, gpu, true, 16), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
  }
  EXPECT_THAT(group_with(48, "gfx942", false, 16), ElementsAre(36, 37, 38, 39, 48, 49, 50, 51));
  EXPECT_THAT(group_with(0, "gfx1201", false, 16), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(group_with(0, "gfx950", false, 16),
              ElementsAre(0, 1, 2, 3, 12, 13, 14, 15, 20, 21, 22, 23, 24, 25, 26, 27));
  EXPECT_EQ(group_with(0, "gfx950", false, 12), group_with(0, "gfx942", false, 16));
  EXPECT_EQ(group_with(0, "gfx950", true, 8).size(), 16);
  for (const std::size_t bytes : {4, 8, 16}) {
    EXPECT_EQ(checker::banking_of("gfx950", false, bytes).banks, 64);
    EXPECT_EQ(group_with(0, "gfx950", false, bytes).size(), 256 / bytes);
    EXPECT_EQ(group_with(0, "gfx942", false, bytes).size(), 128 / bytes);
  }
}

class Page : public Hipcheck {
 protected:
  std::string page() const { return read_file(file_); }

  /// Those of banks.hip, in the order of its lines.
  std::vector<int> conflicts_on(const char* gpu) {
    const fs::path source = programs / "banks.hip";
    EXPECT_EQ(check({source, "--gpu", gpu, "--profile", "--json", "--html", file_}), 0) << errors_;
    const Json lines = Json::parse(output_)["profile"]["lines"];
    std::vector<int> conflicts;
    for (const char* name :
         {"in order", "plain", "padded", "swizzled", "words", "pairs", "written"}) {
      for (const Json& line : lines) {
        if (line["line"] == line_of(source, std::string("// ") + name))
          conflicts.push_back(line["bank_conflicts"]);
      }
    }
    return conflicts;
  }

  const fs::path file_ = folder_ / "page.html";
};

TEST_F(Page, CountsAndDrawsTheBanksOfTheRunsGpu) {
  EXPECT_THAT(conflicts_on("gfx942"), ElementsAre(0, 8, 8, 0, 30, 12, 24));
  EXPECT_THAT(page(), HasSubstr("lanes 0 to 3 and 20 to 23: 2 cycles"));
}

TEST_F(Page, CountsAndDrawsThe64BanksOfGfx950) {
  if (run_words({CLANG, "--target=amdgcn-amd-amdhsa", "-mcpu=gfx950", "-nogpulib", "-E", "-xc",
                 "/dev/null"}) != 0)
    GTEST_SKIP() << "gfx950 needs clang 20 or later";
  EXPECT_THAT(conflicts_on("gfx950"), ElementsAre(0, 4, 4, 0, 15, 6, 24));
  EXPECT_THAT(page(), AllOf(HasSubstr("lanes 0 to 3 and 12 to 15 and 20 to 27: 2 cycles"),
                            HasSubstr("bank 63")));
}

TEST_F(Page, LinksTheWorstLinesAndSaysWhy) {
  ASSERT_EQ(check({programs / "strides.hip", "--wave-size", "64", "--html", file_}), 0);
  const auto link = [](const char* text) {
    return "<a href=\"#f0-" + std::to_string(line_of(programs / "strides.hip", text)) + "\">";
  };
  const std::string top = page().substr(0, page().find("class=\"listing\""));
  EXPECT_THAT(top, AllOf(HasSubstr("shared memory is " + link("one bank")),
                         HasSubstr("62 of the program's 62 bank conflicts, 62 per request"),
                         ContainsRegex("writes shared array tile.* 128 bytes apart"),
                         HasSubstr("64 cycles where 2 would do"),
                         HasSubstr("global memory is " + link("strided")),
                         ContainsRegex("writes variable data.* 64 bytes apart"),
                         HasSubstr("64 transactions where 4 would do")));
  EXPECT_THAT(page(), HasSubstr("waits for its bank"));
}

TEST_F(Page, LinksBothLinesOfARaceAndNeverOutlastsItsProgram) {
  const Words flags{"--wave-size", "32", "--html", file_};
  ASSERT_EQ(check_source("__global__ void k(int rounds) {\n"
                         "  __shared__ int tile[64], out[64];\n"
                         "  for (int i = 0; i < rounds; ++i) {\n"
                         "    tile[threadIdx.x] = i;\n"
                         "    __syncthreads();\n"
                         "    out[threadIdx.x] = tile[63 - threadIdx.x];\n"
                         "  }\n}\nint main() { k<<<1, 64>>>(2); }",
                         flags),
            1);
  EXPECT_THAT(page(), ContainsRegex("missing after the read at <a href=\"#f0-6\">[^<]*</a>, "
                                    "before the next round's write at <a href=\"#f0-4\">"));

  EXPECT_NE(check_source("int main() {}", flags + Words{"--compiler", "absent++"}), 0);
  EXPECT_THAT(page(), AllOf(HasSubstr("no verdict"), Not(HasSubstr("race"))));

  EXPECT_EQ(check_source("#error <script>", flags), 2);
  EXPECT_THAT(page(), AllOf(HasSubstr("did not compile"), HasSubstr("href=\"#f0-1\""),
                            HasSubstr("&#60;script&#62;"), Not(HasSubstr("<script"))));
}

}  // namespace
}  // namespace hipladder::hipcc
