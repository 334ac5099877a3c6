// Code objects, and where their kernels find arguments and sizes.
#include <set>

#include "tests/hsa/fixture.hpp"

namespace hipladder::hsa_test {
namespace {

constexpr auto kernarg_size = HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE;

hsa_kernel_dispatch_packet_t in_blocks_of_8_by_3(const Launcher& launcher, unsigned* sizes) {
  auto packet = launcher.dispatch("write_sizes", {sizes});
  packet.setup = 2;
  packet.workgroup_size_x = 8, packet.workgroup_size_y = 3;
  packet.grid_size_x = 16, packet.grid_size_y = 12;
  return packet;
}

TEST_F(Hsa, SymbolsHaveAmdsNamesAndSizes) {
  std::set<std::string> names;
  const auto note_name = [](hsa_executable_t, hsa_agent_t, hsa_executable_symbol_t symbol,
                            void* all) {
    std::string name(info<uint32_t>(hsa_executable_symbol_get_info, symbol,
                                    HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH),
                     '?');
    must(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME, name.data()));
    static_cast<std::set<std::string>*>(all)->insert(name);
    return HSA_STATUS_SUCCESS;
  };
  must(hsa_executable_iterate_agent_symbols(on().executable, on().gpu, note_name, &names));
  EXPECT_THAT(names, testing::IsSupersetOf({"add.kd", "reverse.kd", "counter"}));

  EXPECT_EQ(on().symbol_info("write_sizes.kd", kernarg_size), 8U + 256U);
  EXPECT_EQ(Launcher("4").symbol_info("add.kd", kernarg_size), 12U);
  EXPECT_EQ(on().symbol_info("add.kd", HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT),
            16U);
  EXPECT_EQ(on().symbol_info("reverse.kd", HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE),
            256U);
  EXPECT_EQ(on().symbol_info("counter", HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE), 4U);

  hsa_executable_symbol_t symbol{};
  EXPECT_EQ(hsa_executable_get_symbol_by_name(on().executable, "add", &on().gpu, &symbol),
            HSA_STATUS_ERROR_INVALID_SYMBOL_NAME);
  EXPECT_EQ(hsa_executable_get_symbol_by_name(on().executable, "add.kd", nullptr, &symbol),
            HSA_STATUS_ERROR_INVALID_SYMBOL_NAME);
}

TEST_F(Hsa, RefusesToLoadIntoAFrozenExecutableOrFromRubbish) {
  EXPECT_EQ(hsa_executable_freeze(on().executable, nullptr), HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
  EXPECT_EQ(hsa_executable_load_agent_code_object(on().executable, on().gpu, on().reader, nullptr,
                                                  nullptr),
            HSA_STATUS_ERROR_FROZEN_EXECUTABLE);

  const std::string rubbish(500, 'x');
  hsa_code_object_reader_t reader{};
  hsa_executable_t executable{};
  EXPECT_EQ(hsa_code_object_reader_create_from_memory(rubbish.data(), 0, &reader),
            invalid_argument);
  EXPECT_EQ(hsa_code_object_reader_create_from_file(-1, &reader), invalid_argument);
  must(hsa_code_object_reader_create_from_memory(rubbish.data(), rubbish.size(), &reader));
  must(hsa_executable_create_alt(HSA_PROFILE_BASE, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, nullptr,
                                 &executable));
  EXPECT_EQ(hsa_executable_load_agent_code_object(executable, on().gpu, reader, nullptr, nullptr),
            HSA_STATUS_ERROR_INVALID_CODE_OBJECT);
  EXPECT_EQ(
      hsa_executable_load_agent_code_object(executable, on().cpu, on().reader, nullptr, nullptr),
      HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS);
  EXPECT_EQ(hsa_executable_destroy({0}), HSA_STATUS_ERROR_INVALID_EXECUTABLE);
  EXPECT_EQ(hsa_code_object_reader_destroy({0}), HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER);
}

TEST_F(Hsa, EachExecutableHasItsOwnVariables) {
  const Launcher other;
  on().run([&] {
    auto packet = on().dispatch("count", {});
    packet.grid_size_x = packet.workgroup_size_x = 1;
    return packet;
  }());
  for (const auto& [launcher, expected] : {std::pair{&on(), 8U}, {&other, 7U}}) {
    unsigned value = 0;
    must(hsa_memory_copy(
        &value,
        launcher->symbol_info<void*>("counter", HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS), 4));
    EXPECT_EQ(value, expected);
  }
}

TEST_F(Hsa, ArgumentsLieAsInAStruct) {
  const struct {
    char small;
    double wide;
    short middle;
    double* sum;
  } arguments{3, 0.5, 1000, on().allocate<double>(1)};
  auto packet = on().dispatch("mixed", {});
  std::memcpy(packet.kernarg_address, &arguments, sizeof arguments);
  on().run(packet);
  EXPECT_EQ(*arguments.sum, 1003.5);
}

TEST_F(Hsa, Version4ReadsItsSizesFromThePacket) {
  const Launcher old("4");
  unsigned* const sizes = old.allocate(192);
  old.run(in_blocks_of_8_by_3(old, sizes));
  EXPECT_THAT(std::vector(sizes, sizes + 192), testing::Each(2483));
}

TEST_F(Hsa, Version5ReadsItsSizesFromTheHiddenArguments) {
  unsigned* const sizes = on().allocate(192);
  const auto packet = in_blocks_of_8_by_3(on(), sizes);
  // It believes what it finds there.
  const HiddenSizes hidden{{5, 6, 1}, {8, 3, 1}};
  std::memcpy(static_cast<char*>(packet.kernarg_address) + 8, &hidden, sizeof hidden);
  on().run(packet);
  EXPECT_THAT(std::vector(sizes, sizes + 192), testing::Each(5683));
}

TEST_F(Hsa, TheLastWorkgroupMayBePartial) {
  unsigned* const marks = on().allocate(128);
  auto packet = on().dispatch("mark_threads", {marks});
  packet.grid_size_x = 100;
  on().run(packet);
  EXPECT_THAT(std::vector(marks, marks + 100), testing::Each(1));
  EXPECT_THAT(std::vector(marks + 100, marks + 128), testing::Each(0));
}

TEST_F(Hsa, TheRestOfTheGroupSegmentIsDynamicSharedMemory) {
  unsigned* const numbers = on().allocate();
  for (unsigned i = 0; i < 64; ++i) numbers[i] = i;
  auto packet = on().dispatch("reverse", {numbers});
  packet.group_segment_size += 256;
  on().run(packet);
  for (unsigned i = 0; i < 64; ++i) EXPECT_EQ(numbers[i], 63 - i + 100 * (i ^ 1));
}

}  // namespace
}  // namespace hipladder::hsa_test
