// The cpu preset runs these on code objects from hipcc-cpu, and the amd preset on those from hipcc.
#include "common/hsa/code_object.hpp"

#include <elf.h>

#include <algorithm>
#include <array>

#include "common/hsa/kernarg.hpp"
#include "tests/support/code_objects.hpp"

namespace hipladder::hsa {
namespace {

CodeObject student(const std::string& variant) { return {variant, code_object_bytes(variant)}; }

auto parsing(const std::string& bytes) {
  return [=] { return CodeObject("mine.hsaco", bytes); };
}

std::array<std::byte, 288> kernarg_for(const std::string& variant) {
  const std::uint64_t keys = 0x1122334455667788;
  const std::size_t comparators = 320;
  const unsigned stage = 7;
  const unsigned pass = 3;
  const bool increasing = true;
  std::array<std::byte, 288> block{};
  write_kernarg(block.data(), student(variant).kernels.at(0), {320, 64},
                {{&keys, 8}, {&comparators, 8}, {&stage, 4}, {&pass, 4}, {&increasing, 1}});
  return block;
}

TEST(CodeObject, NamesItsTargetAndKernels) {
  const CodeObject code = student("version_4");
  EXPECT_EQ(code.target, CODE_OBJECT_GPU);
  ASSERT_EQ(code.kernels.size(), 2U);
  EXPECT_EQ(code.kernels[0].symbol, "narrow.kd");
  EXPECT_EQ(code.kernels[0].max_workgroup, 64U);
  EXPECT_FALSE(may_call_host(code.kernels[0]));

  const KernelMetadata& mangled = code.kernels[1];
  EXPECT_TRUE(mangled.is_called("three_arguments"));
  EXPECT_TRUE(mangled.is_called("course::three_arguments"));
  EXPECT_TRUE(mangled.is_called("_ZN6course15three_argumentsEPjjj"));
  EXPECT_FALSE(mangled.is_called("arguments"));
}

TEST(CodeObject, RunsOnItsProcessorUnlessAFeatureDiffers) {
  CodeObject code = student("version_4");
  EXPECT_TRUE(code.runs_on(CODE_OBJECT_GPU ":sramecc+:xnack-"));
  EXPECT_FALSE(code.runs_on("gfx908"));
  code.target = "gfx90a:xnack+";
  EXPECT_TRUE(code.runs_on("gfx90a:sramecc+:xnack+"));
  EXPECT_FALSE(code.runs_on("gfx90a:sramecc+:xnack-"));
  code.target = "gfx103";
  EXPECT_FALSE(code.runs_on("gfx1030"));
}

TEST(CodeObject, ReadsEachSpellingOfTheTriple) {
  for (const auto& [isa, target] :
       {std::pair{"amdgcn-amd-amdhsa--gfx90a:xnack-", "gfx90a:xnack-"},
        {"amdgcn-amd-amdhsa-unknown-gfx950", "gfx950"},
        {"amdgpu9.50-amd-amdhsa-unknown-gfx950", "gfx950"},
        {"amdgpu11-amd-amdhsa-llvm-gfx1100", "gfx1100"},
        {"amdgpu-amd-amdhsa--gfx9-4-generic:xnack-", "gfx9-4-generic:xnack-"},
        {"amdgpu9.0a-amd-amdhsa--:xnack+", "gfx90a:xnack+"},
        {"amdgpu12.50s-amd-amdhsa--", "gfx1250-strict"},
        {"amdgpu10.3-amd-amdhsa--", "gfx10-3-generic"},
        {"amdgpu11-amd-amdhsa--", "gfx11-generic"},
        {"amdgcn-amd-amdhsa--", "none"},
        {"amdgcn-amd-amdhsa-gfx90a", "amdgcn-amd-amdhsa-gfx90a"}}) {
    EXPECT_EQ(without_triple(isa), target) << isa;
  }
}

TEST(CodeObject, RefusesOtherFilesAndSaysHowToMakeOne) {
  const std::string host_program = InputFile("/proc/self/exe").read(4096);
  for (const std::string& bytes : {std::string(), std::string("__global__"), host_program}) {
    EXPECT_THAT(parsing(bytes), FailsWith(ExitCode::bad_input, "mine.hsaco is not a code object"));
  }
  EXPECT_THAT(parsing("__CLANG_OFFLOAD_BUNDLE__..."),
              FailsWith(ExitCode::bad_input, "is a bundle"));
}

TEST(CodeObject, RefusesEveryTruncation) {
  const std::string whole = code_object_bytes("version_4");
  for (std::size_t size = 4; size < whole.size(); size += 13) {
    ASSERT_THAT(parsing(whole.substr(0, size)), FailsWith(ExitCode::bad_input, "cut short"));
  }
}

TEST(CodeObject, RefusesOffsetsAndSizesThatLeaveTheFile) {
  const std::string whole = code_object_bytes("version_4");
  const std::size_t note = whole.find("AMDGPU") - sizeof(Elf64_Nhdr);
  const std::size_t table = offsetof(Elf64_Ehdr, e_shoff);
  std::size_t note_section = field_at<Elf64_Off>(whole.data(), table);
  while (field_at<Elf64_Shdr>(whole.data(), note_section).sh_type != SHT_NOTE)
    note_section += sizeof(Elf64_Shdr);
  for (const auto& [field, words] :
       {std::pair{table, "cut short"},
        {offsetof(Elf64_Ehdr, e_phoff), "cut short"},
        {note_section + offsetof(Elf64_Shdr, sh_offset), "no metadata"},
        {note_section + offsetof(Elf64_Shdr, sh_size), "no metadata"},
        {note, "no metadata"}}) {
    // Eight such bytes wrap around when anything is added to them.
    const std::string bytes = std::string(whole).replace(field, 8, 8, '\xff');
    EXPECT_THAT(parsing(bytes), FailsWith(ExitCode::bad_input, words)) << field;
  }
}

TEST(CodeObject, RefusesDamagedMetadata) {
  std::string bytes = code_object_bytes("version_4");
  bytes[bytes.find("amdhsa.kernels")] = 'x';
  EXPECT_THAT(parsing(bytes), FailsWith(ExitCode::bad_input, "damaged metadata"));
}

TEST(Kernarg, HoldsOnlyTheArgumentsInVersion4) {
  const auto block = kernarg_for("version_4");
  EXPECT_EQ(field_at<std::uint64_t>(&block, 0), 0x1122334455667788U);
  EXPECT_EQ(field_at<std::uint64_t>(&block, 8), 320U);
  EXPECT_EQ(field_at<std::uint32_t>(&block, 16), 7U);
  EXPECT_EQ(field_at<std::uint32_t>(&block, 20), 3U);
  EXPECT_EQ(field_at<std::uint8_t>(&block, 24), 1U);
  EXPECT_TRUE(std::all_of(block.begin() + 25, block.end(),
                          [](std::byte byte) { return byte == std::byte{0}; }));
}

// The offsets are those of LLVM's ABI, where the code takes them from the metadata.
TEST(Kernarg, AddsTheGridInVersion5) {
  const auto block = kernarg_for("version_5");
  const std::byte* hidden = block.data() + 32;
  using Counts = std::array<std::uint32_t, 3>;
  using Sizes = std::array<std::uint16_t, 3>;
  EXPECT_EQ(field_at<std::uint32_t>(&block, 16), 7U);
  EXPECT_EQ(field_at<Counts>(hidden, 0), (Counts{5, 1, 1}));
  EXPECT_EQ(field_at<Sizes>(hidden, 12), (Sizes{64, 1, 1}));
  EXPECT_EQ(field_at<Sizes>(hidden, 18), (Sizes{0, 0, 0}));
  EXPECT_EQ(field_at<std::uint16_t>(hidden, 64), 1U);
}

TEST(Kernarg, RefusesArgumentsOfOtherSizes) {
  std::array<std::byte, 288> block{};
  const std::uint64_t wide = 0;
  EXPECT_THROW(write_kernarg(block.data(), student("version_4").kernels.at(1), {1, 1},
                             {{&wide, 8}, {&wide, 8}, {&wide, 8}}),
               std::invalid_argument);
}

}  // namespace
}  // namespace hipladder::hsa
