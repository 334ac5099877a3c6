// HsaSample, the base of both HSA samples, on the CPU device's HSA runtime.
#include <array>
#include <stdexcept>

#include "common/hsa/hsa_sample.hpp"
#include "tests/support/code_objects.hpp"

namespace hipladder::hsa {
namespace {

using testing::ElementsAre;

class HsaBase : public testing::Test, public HsaSample {
 protected:
  HsaBase() : HsaSample(Options{}) { *count() = 0; }

  [[nodiscard]] Kernel kernel(const char* name) const {
    for (const KernelMetadata& metadata : executable_.code().kernels) {
      if (metadata.is_called(name)) return executable_.kernel(metadata);
    }
    throw std::invalid_argument(name);
  }

  [[nodiscard]] unsigned* count() const { return on_host_.as<unsigned>(); }

  /// Copies the count in, adds 1 to it, and copies it out.
  hsa_signal_t submit_round_trip(hsa_signal_t after, bool fails = false) {
    Kernel add_one = add_one_;
    if (fails) add_one.group_bytes = 1 << 20;  // More shared memory than any GPU has.
    const hsa_signal_t in = copy_to_device(on_device_.data(), count(), sizeof(unsigned), after);
    const hsa_signal_t added = launch_after(in, add_one, {1, 1}, on_device_.data());
    return copy_to_host(count(), on_device_.data(), sizeof(unsigned), added);
  }

  const Executable& executable_ = load({{"the tests'", code_object_bytes("hsa_kernels")}}, "");
  Kernel add_one_ = kernel("add_one");
  Buffer on_host_ = allocate_on_host(sizeof(hsa_kernel_dispatch_packet_t));
  Buffer on_device_ = allocate(sizeof(unsigned));
};

TEST_F(HsaBase, FillsThePacket) {
  const Kernel show = kernel("show_packet");
  const auto& packet = *on_host_.as<hsa_kernel_dispatch_packet_t>();
  time_on_device([&] { launch(show, {512, 256}, on_host_.data()); });
  EXPECT_EQ(packet.setup, 1);
  EXPECT_THAT((std::array{packet.grid_size_x, packet.grid_size_y, packet.grid_size_z}),
              ElementsAre(512, 1, 1));
  EXPECT_THAT(
      (std::array{packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z}),
      ElementsAre(256, 1, 1));
  EXPECT_EQ(packet.kernel_object, show.object);
  EXPECT_EQ(packet.group_segment_size, 64U);
  EXPECT_EQ(packet.private_segment_size, show.private_bytes);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(packet.kernarg_address) % 16, 0U);
  // From the top: the release scope, the acquire scope, the barrier bit and the type.
  EXPECT_EQ(packet.header, 0b01'10'1'00000010);

  time_on_device([&] { launch_after(no_signal, show, {512, 256}, on_host_.data()); });
  EXPECT_EQ(packet.header, 0b10'10'1'00000010);
}

TEST_F(HsaBase, KeepsDependenciesWhenTheRingIsFull) {
  for (const unsigned expected : {100, 200}) {
    time_on_device([&] {
      hsa_signal_t last = no_signal;
      for (int trip = 0; trip < 100; ++trip) last = submit_round_trip(last);
    });
    EXPECT_EQ(*count(), expected);
  }
}

TEST_F(HsaBase, HoldsBackEachCommandUntilItsDependencyIsZero) {
  Signal gate;
  ASSERT_EQ(hsa_signal_create(1, 0, nullptr, gate.receiver()), HSA_STATUS_SUCCESS);
  time_on_device([&] {
    hsa_signal_t last = gate.get();
    for (int trip = 0; trip < 3; ++trip) last = submit_round_trip(last);
    EXPECT_EQ(hsa_signal_load_scacquire(last), 1);
    *count() = 40;
    hsa_signal_store_screlease(gate.get(), 0);
  });
  EXPECT_EQ(*count(), 43U);
}

TEST_F(HsaBase, DoesNotWaitForAnEmptyCopy) {
  time_on_device([&] { submit_round_trip(copy_to_device(on_device_.data(), count(), 0)); });
  EXPECT_EQ(*count(), 1U);
}

TEST_F(HsaBase, NamesARefusedCopyAndDoesNotWaitForIt) {
  EXPECT_THAT([&] { time_on_device([&] { copy_to_device(nullptr, count(), 4); }); },
              FailsWith(ExitCode::runtime_failure, "hsa_amd_memory_async_copy failed"));
}

TEST_F(HsaBase, LeavesNoCommandBehindAfterAnException) {
  Signal never;
  ASSERT_EQ(hsa_signal_create(1, 0, nullptr, never.receiver()), HSA_STATUS_SUCCESS);
  hsa_signal_t copied = no_signal;
  const auto submit_and_throw = [&] {
    const hsa_signal_t added = launch_after(never.get(), add_one_, {1, 1}, count());
    copied = copy_to_host(count() + 1, on_device_.data(), sizeof(unsigned), added);
    throw std::bad_alloc();
  };
  EXPECT_THROW(time_on_device(submit_and_throw), std::bad_alloc);
  EXPECT_EQ(hsa_signal_load_scacquire(copied), 0);
  hsa_signal_store_screlease(never.get(), 0);
  EXPECT_EQ(*count(), 0U) << "the kernel ran after all";
}

/// The round trip whose dispatch fails: the first, one on either side of a full ring, and the last.
class FailingQueue : public HsaBase, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(, FailingQueue, testing::Values(0, 30, 31, 39));

TEST_P(FailingQueue, EndsAnyWaitAndLeavesNoCopyBehind) {
  hsa_signal_t last = no_signal;
  const auto submit_all = [&] {
    for (int trip = 0; trip < 40; ++trip) last = submit_round_trip(last, trip == GetParam());
  };
  EXPECT_THAT([&] { time_on_device(submit_all); },
              FailsWith(ExitCode::runtime_failure, "the GPU stopped the queue"));
  EXPECT_EQ(hsa_signal_load_scacquire(last), 0);
}

}  // namespace
}  // namespace hipladder::hsa
