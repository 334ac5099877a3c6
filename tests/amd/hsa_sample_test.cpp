// bitonic_sort_hsa from end to end, over the fake runtime.
#include <hipladder/order.hpp>

#include "samples/bitonic_sort_hsa/sample.hpp"
#include "tests/amd/fake_hsa.hpp"
#include "tests/amd/test_support.hpp"

namespace hipladder::hsa {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Packet = hsa_kernel_dispatch_packet_t;

/// Does what the kernel would, knowing only what the packet tells a GPU.
template <typename Key>
void stage_pass(const Packet& packet) {
  Key* const keys = field_at<Key*>(packet.kernarg_address, 0);
  const auto stage = field_at<unsigned>(packet.kernarg_address, 16);
  const std::size_t distance = 1U << (stage - field_at<unsigned>(packet.kernarg_address, 20));
  const bool increasing = field_at<bool>(packet.kernarg_address, 24);
  ASSERT_EQ(field_at<std::size_t>(packet.kernarg_address, 8), packet.grid_size_x);
  for (std::size_t item = 0; item < packet.grid_size_x; ++item) {
    const std::size_t left = item / distance * 2 * distance + item % distance;
    compare_exchange(keys[left], keys[left + distance], increasing != ((item >> stage) % 2 == 1));
  }
}

class HsaSort : public testing::Test {
 protected:
  HsaSort() {
    bitonic_hsa::Settings built_in;
    built_in.open(options);
    hsa.gpu_isas = {built_in.code.back().target};
    hsa.run_kernel = stage_pass<std::uint32_t>;
    options.repeat = 1;
    options.variants = "stage-pass";
  }

  void use_student(const std::string& variant) {
    hsa.gpu_isas = {"gfx90a:sramecc+:xnack-"};
    settings.code_object = student_path(variant);
  }

  template <typename Key>
  void expect_sorts(KeyType type, const std::string& mangled_type) {
    settings.type = type;
    hsa.run_kernel = stage_pass<Key>;
    EXPECT_TRUE(sort().passed()) << name_of(type);
    EXPECT_THAT(hsa.symbol, HasSubstr("stage_passI" + mangled_type + "E"));
  }

  FakeHsa hsa;
  Options options;
  bitonic_hsa::Settings settings;
  std::function<Report()> sort = [this] {
    return program_of<bitonic_hsa::BitonicSortHsa>(bitonic_hsa::ladder()).run(options, settings);
  };
};

TEST_F(HsaSort, SortsEveryTypeBothWaysWithItsOwnKernel) {
  settings.length = 100;
  settings.distribution = verify::Distribution::extremes;
  for (const bool increasing : {true, false}) {
    settings.increasing = increasing;
    expect_sorts<std::uint32_t>(KeyType::u32, "j");
    expect_sorts<std::int32_t>(KeyType::i32, "i");
    expect_sorts<float>(KeyType::f32, "f");
    expect_sorts<std::uint64_t>(KeyType::u64, "m");
    expect_sorts<std::int64_t>(KeyType::i64, "l");
    expect_sorts<double>(KeyType::f64, "d");
  }
}

TEST_F(HsaSort, CountsALaunchForEachPass) {
  options.variants = "all";
  for (const auto& [length, launches] : {std::pair{0U, 0U}, {1, 0}, {2, 1}, {3, 3}, {256, 36}}) {
    settings.length = length;
    const Report report = sort();
    EXPECT_TRUE(report.passed()) << length;
    for (const Measurement& row : report.variants) EXPECT_EQ(row.launches, launches) << length;
  }
}

TEST_F(HsaSort, RejectsAKernelThatSkipsAPass) {
  hsa.run_kernel = [](const Packet& packet) {
    if (field_at<unsigned>(packet.kernarg_address, 20) != 7) stage_pass<std::uint32_t>(packet);
  };
  EXPECT_FALSE(sort().passed());
}

TEST_F(HsaSort, FillsThePacket) {
  settings.length = 1024;
  std::vector<Packet> packets;
  hsa.run_kernel = [&](const Packet& packet) { packets.push_back(packet); };
  sort();

  const Packet& packet = packets.at(1);
  EXPECT_EQ(packet.setup, 1);
  EXPECT_THAT((std::array{packet.grid_size_x, packet.grid_size_y, packet.grid_size_z}),
              ElementsAre(512, 1, 1));
  EXPECT_THAT(
      (std::array{packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z}),
      ElementsAre(256, 1, 1));
  EXPECT_EQ(packet.kernel_object, FakeHsa::kernel_object);
  EXPECT_EQ(packet.group_segment_size, FakeHsa::group_bytes);
  EXPECT_EQ(packet.private_segment_size, FakeHsa::private_bytes);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(packet.kernarg_address) % 16, 0U);

  // From the top: the release scope, the acquire scope, the barrier bit and the type.
  EXPECT_EQ(hsa.headers.at(54), 0b01'10'1'00000010);
  EXPECT_EQ(hsa.headers.at(55), 0b10'10'1'00000011);
}

TEST_F(HsaSort, OverwritesNothingThatAKernelStillNeedsWhenTheRingIsFull) {
  settings.length = 4096;  // 78 launches, for a ring of 64.
  EXPECT_TRUE(sort().passed());
}

TEST_F(HsaSort, WaitsForALaggingReadIndex) {
  hsa.read_index_lags = true;
  EXPECT_TRUE(sort().passed());
}

TEST_F(HsaSort, AQueueErrorEndsAnyWait) {
  settings.length = 4096;
  for (const std::uint64_t packet : {0, 63, 70, 79}) {
    hsa.failing_packet = packet;
    EXPECT_THAT(sort, FailsWith(ExitCode::runtime_failure, "queue (a hardware exception)"));
  }
}

TEST_F(HsaSort, StopsTheQueueBeforeAnExceptionFreesTheKeys) {
  hsa.run_kernel = [](const Packet&) { throw std::bad_alloc(); };
  EXPECT_THROW(sort(), std::bad_alloc);
}

TEST_F(HsaSort, ClosesInTheReverseOrderOfInit) {
  sort();
  EXPECT_THAT(hsa.released, ElementsAre("memory", "memory", "memory", "queue", "signal", "memory",
                                        "executable", "reader", "runtime"));
}

TEST_F(HsaSort, NamesAFailedCallAndStillCloses) {
  for (const char* call :
       {"hsa_code_object_reader_create_from_memory", "hsa_executable_create_alt",
        "hsa_executable_load_agent_code_object", "hsa_executable_freeze",
        "hsa_amd_memory_pool_allocate", "hsa_amd_agents_allow_access", "hsa_signal_create",
        "hsa_queue_create", "hsa_executable_get_symbol_by_name", "hsa_memory_copy"}) {
    hsa.failing_call = call;
    EXPECT_THAT(sort, FailsWith(ExitCode::runtime_failure, std::string(call) + " failed"));
    EXPECT_THAT(hsa.alive, testing::IsEmpty()) << call;
  }
}

TEST_F(HsaSort, FindsNoDeviceWithoutADriverOrAGpu) {
  hsa.gpu_isas.clear();
  EXPECT_THAT(sort, FailsWith(ExitCode::no_device, "no GPU agent"));
  hsa.failing_call = "hsa_init";
  EXPECT_THAT(sort, FailsWith(ExitCode::no_device, "/dev/kfd"));
}

TEST_F(HsaSort, ChoosesADeviceByNumber) {
  hsa.gpu_isas.insert(hsa.gpu_isas.begin(), "gfx700");
  EXPECT_THAT(sort, FailsWith(ExitCode::runtime_failure, "-DGPU_TARGETS=gfx700"));
  options.device = 1;
  EXPECT_TRUE(sort().passed());
  options.device = 2;
  EXPECT_THAT(sort, FailsWith(ExitCode::bad_input, "0: Fake GPU (gfx700"));
}

TEST_F(HsaSort, RefusesMoreKeysThanTheDeviceHolds) {
  settings.length = (1 << 18) + 1;
  EXPECT_THAT(sort, FailsWith(ExitCode::runtime_failure, "2.0 MiB of device memory"));
}

TEST_F(HsaSort, TakesAStudentsOnlyKernelWithinItsLaunchBounds) {
  use_student("version_5");
  hsa.run_kernel = [](const Packet& packet) {
    EXPECT_LE(packet.workgroup_size_x, 64);
    stage_pass<std::uint32_t>(packet);
  };
  EXPECT_TRUE(sort().passed());
  EXPECT_EQ(hsa.symbol, "narrow.kd");
}

TEST_F(HsaSort, SaysWhatIsWrongWithAStudentsKernel) {
  use_student("version_4");
  EXPECT_THAT(sort, FailsWith(ExitCode::bad_input, "It has\n  narrow\n  course::three_arguments"));
  settings.kernel = "three_arguments";
  EXPECT_THAT(sort, FailsWith(ExitCode::bad_input, "wrong parameters (their bytes: 8, 4, 4)"));
  settings.kernel = "narrow";
  hsa.gpu_isas = {"gfx1100"};
  EXPECT_THAT(sort, FailsWith(ExitCode::runtime_failure, "--offload-arch=gfx1100"));
}

}  // namespace
}  // namespace hipladder::hsa
