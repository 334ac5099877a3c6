// Signals, and the packets and copies that they join.
#include <future>
#include <thread>

#include "tests/hsa/fixture.hpp"

namespace hipladder::hsa_test {
namespace {

uint64_t now() {
  uint64_t ticks = 0;
  must(hsa_system_get_info(HSA_SYSTEM_INFO_TIMESTAMP, &ticks));
  return ticks;
}

TEST_F(Hsa, ASignalIsAnAtomicNumber) {
  const hsa_signal_t signal = new_signal(5);
  hsa_signal_add_relaxed(signal, 7);
  hsa_signal_subtract_screlease(signal, 2);
  hsa_signal_or_scacquire(signal, 5);
  hsa_signal_and_relaxed(signal, 14);
  hsa_signal_xor_scacq_screl(signal, 3);
  EXPECT_EQ(hsa_signal_exchange_relaxed(signal, -4), 13);
  EXPECT_EQ(hsa_signal_cas_relaxed(signal, 0, 1), -4);
  EXPECT_EQ(hsa_signal_cas_relaxed(signal, -4, 9), -4);
  EXPECT_EQ(hsa_signal_load_scacquire(signal), 9);
  for (const auto& [condition, operand] : {std::pair{HSA_SIGNAL_CONDITION_EQ, 9},
                                           {HSA_SIGNAL_CONDITION_NE, 8},
                                           {HSA_SIGNAL_CONDITION_LT, 10},
                                           {HSA_SIGNAL_CONDITION_GTE, 9}})
    EXPECT_EQ(
        hsa_signal_wait_relaxed(signal, condition, operand, UINT64_MAX, HSA_WAIT_STATE_ACTIVE), 9);

  hsa_signal_t other{};
  const hsa_agent_t twice[] = {on().gpu, on().gpu};
  EXPECT_EQ(hsa_signal_create(0, 2, twice, &other), invalid_argument);
  EXPECT_EQ(hsa_signal_create(0, 0, nullptr, nullptr), invalid_argument);
  EXPECT_EQ(hsa_signal_destroy({0}), invalid_argument);
  EXPECT_EQ(hsa_signal_destroy(signal), HSA_STATUS_SUCCESS);
}

TEST_F(Hsa, AnotherThreadEndsAWaitOrCallsAHandler) {
  hsa_signal_t signals[] = {new_signal(), new_signal()};
  std::promise<hsa_signal_value_t> handled;
  const auto handle = [](hsa_signal_value_t value, void* promise) {
    static_cast<std::promise<hsa_signal_value_t>*>(promise)->set_value(value);
    return false;
  };
  must(hsa_amd_signal_async_handler(signals[1], HSA_SIGNAL_CONDITION_LT, 0, handle, &handled));
  std::thread other([&] {
    EXPECT_TRUE(stays_pending(signals[0]));
    hsa_signal_store_screlease(signals[1], -3);
  });
  hsa_signal_condition_t conditions[] = {HSA_SIGNAL_CONDITION_LT, HSA_SIGNAL_CONDITION_LT};
  hsa_signal_value_t operands[] = {1, 1};
  hsa_signal_value_t value = 0;
  EXPECT_EQ(hsa_amd_signal_wait_any(2, signals, conditions, operands, UINT64_MAX,
                                    HSA_WAIT_STATE_BLOCKED, &value),
            1U);
  EXPECT_EQ(value, -3);
  EXPECT_EQ(handled.get_future().get(), -3);
  other.join();
}

TEST_F(Hsa, AQueueHasAPowerOfTwoOfInvalidPackets) {
  const auto create = [](hsa_agent_t agent, uint32_t size) {
    hsa_queue_t* queue = nullptr;
    return hsa_queue_create(agent, size, HSA_QUEUE_TYPE_SINGLE, nullptr, nullptr, 0, 0, &queue);
  };
  EXPECT_EQ(create(on().gpu, 100), invalid_argument);
  EXPECT_EQ(create(on().gpu, 32), invalid_argument);
  EXPECT_EQ(create(on().gpu, 1 << 18), HSA_STATUS_ERROR_OUT_OF_RESOURCES);
  EXPECT_EQ(create(on().cpu, 64), HSA_STATUS_ERROR);
  EXPECT_EQ(hsa_queue_destroy(nullptr), invalid_argument);

  hsa_queue_t* const queue = on().new_queue();
  EXPECT_EQ(queue->size, 64U);
  EXPECT_EQ(slot_of<hsa_barrier_and_packet_t>(queue, 63)->header, HSA_PACKET_TYPE_INVALID);
  EXPECT_EQ(hsa_queue_add_write_index_relaxed(queue, 2), 0U);
  EXPECT_EQ(hsa_queue_cas_write_index_relaxed(queue, 1, 9), 2U);
  EXPECT_EQ(hsa_queue_cas_write_index_relaxed(queue, 2, 0), 2U);
  EXPECT_EQ(hsa_queue_load_write_index_relaxed(queue), 0U);
}

TEST_F(Hsa, TheRingGoesRoundAndEachCompletionTakesOne) {
  unsigned* const numbers = on().allocate();
  const hsa_signal_t done = new_signal(150);
  const auto packet = on().dispatch("add", {numbers}, done);
  for (int i = 0; i < 150; ++i) submit(on().queue, packet);
  await(done);
  EXPECT_EQ(numbers[63], 150U);
  EXPECT_EQ(hsa_queue_load_read_index_scacquire(on().queue), 150U);
}

TEST_F(Hsa, ThreadsShareAQueue) {
  unsigned* const numbers = on().allocate();
  const hsa_signal_t done = new_signal(40);
  const auto packet = on().dispatch("add", {numbers}, done);
  const auto submit_half = [&] {
    for (int i = 0; i < 20; ++i) submit(on().queue, packet);
  };
  std::thread other(submit_half);
  submit_half();
  other.join();
  hsa_signal_store_screlease(on().queue->doorbell_signal, 39);
  await(done);
  EXPECT_EQ(numbers[0], 40U);
}

TEST_F(Hsa, APacketWaitsBehindASlotThatIsNotFilled) {
  const hsa_signal_t done = new_signal();
  hsa_queue_add_write_index_relaxed(on().queue, 1);
  submit(on().queue, barrier({}, done));
  EXPECT_TRUE(stays_pending(done));
  publish(slot_of<hsa_barrier_and_packet_t>(on().queue, 0), barrier({}));
  hsa_signal_store_screlease(on().queue->doorbell_signal, 1);
  await(done);
}

TEST_F(Hsa, ABarrierAndWaitsUntilEachDependencyIsZero) {
  unsigned* const numbers = on().allocate();
  const hsa_signal_t first = new_signal(), second = new_signal(), done = new_signal();
  submit(on().queue, barrier({first, {}, second}));
  submit(on().queue, on().dispatch("add", {numbers}, done));
  hsa_signal_store_screlease(first, 0);
  hsa_signal_store_screlease(second, -1);
  EXPECT_TRUE(stays_pending(done));
  EXPECT_EQ(numbers[0], 0U);
  hsa_signal_store_screlease(second, 0);
  await(done);
  EXPECT_EQ(numbers[0], 1U);
}

TEST_F(Hsa, ABarrierOrWaitsForOne) {
  const hsa_signal_t gate = new_signal(), done = new_signal();
  submit(on().queue, barrier({new_signal(), gate}, done, HSA_PACKET_TYPE_BARRIER_OR));
  EXPECT_TRUE(stays_pending(done));
  hsa_signal_store_screlease(gate, 0);
  await(done);
}

TEST_F(Hsa, SignalsJoinCopiesAndTwoQueues) {
  unsigned* const on_host = on().allocate();
  unsigned* const on_gpu = on().allocate_on_gpu();
  hsa_queue_t* const second = on().new_queue();
  const hsa_signal_t gate = new_signal(), sent = new_signal(), added = new_signal(),
                     added_again = new_signal(), back = new_signal();
  must(hsa_amd_memory_async_copy(on_gpu, on().gpu, on_host, on().cpu, 256, 1, &gate, sent));
  submit(second, barrier({added}));
  submit(second, on().dispatch("add", {on_gpu, 20}, added_again));
  submit(on().queue, barrier({sent}));
  submit(on().queue, on().dispatch("add", {on_gpu, 3}, added));
  must(hsa_amd_memory_async_copy(on_host, on().cpu, on_gpu, on().gpu, 256, 1, &added_again, back));
  EXPECT_TRUE(stays_pending(sent));
  on_host[5] = 100;
  hsa_signal_store_screlease(gate, 0);
  await(back);
  EXPECT_EQ(on_host[5], 123U);
  EXPECT_EQ(on_host[6], 23U);
}

TEST_F(Hsa, ACopyNeedsASignalAndOneOfNothingNeverCompletes) {
  unsigned* const numbers = on().allocate();
  const hsa_signal_t done = new_signal();
  const auto copy = [&](size_t bytes, uint32_t count, const hsa_signal_t* after,
                        hsa_signal_t signal) {
    return hsa_amd_memory_async_copy(numbers, on().cpu, numbers + 8, on().gpu, bytes, count, after,
                                     signal);
  };
  EXPECT_EQ(copy(4, 1, nullptr, done), invalid_argument);
  EXPECT_EQ(copy(4, 0, &done, done), invalid_argument);
  EXPECT_EQ(copy(4, 0, nullptr, {}), invalid_argument);
  EXPECT_EQ(copy(0, 0, nullptr, done), HSA_STATUS_SUCCESS);
  EXPECT_TRUE(stays_pending(done));
}

TEST_F(Hsa, TimesADispatchAndACopyOnTheSystemsClock) {
  const hsa_signal_t ran = new_signal(), copied = new_signal();
  unsigned* const numbers = on().allocate();
  must(hsa_amd_profiling_set_profiler_enabled(on().queue, 1));
  must(hsa_amd_profiling_async_copy_enable(true));
  hsa_amd_profiling_async_copy_time_t copy{};
  EXPECT_EQ(hsa_amd_profiling_get_async_copy_time(copied, &copy), HSA_STATUS_ERROR);

  const uint64_t before = now();
  submit(on().queue, on().dispatch("add", {numbers}, ran));
  must(hsa_amd_memory_async_copy(on().allocate_on_gpu(), on().gpu, numbers, on().cpu, 256, 1, &ran,
                                 copied));
  await(copied);
  hsa_amd_profiling_dispatch_time_t dispatch{};
  must(hsa_amd_profiling_get_dispatch_time(on().gpu, ran, &dispatch));
  must(hsa_amd_profiling_get_async_copy_time(copied, &copy));
  const std::vector<uint64_t> ticks{before,     dispatch.start, dispatch.end,
                                    copy.start, copy.end,       now()};
  EXPECT_THAT(ticks, testing::WhenSorted(ticks));
  EXPECT_EQ(hsa_amd_profiling_get_dispatch_time(on().cpu, ran, &dispatch),
            HSA_STATUS_ERROR_INVALID_AGENT);
}

/// The statuses are those into which ROCr turns the packet processor's errors.
TEST_F(Hsa, ABadPacketStopsItsQueueAndIsReportedToTheCallback) {
  using Packet = hsa_kernel_dispatch_packet_t;
  const std::pair<std::function<void(Packet&)>, hsa_status_t> faults[] = {
      {[&](Packet& packet) { packet = on().dispatch("give_up", {}); }, HSA_STATUS_ERROR_EXCEPTION},
      {[](Packet& packet) { packet.header = 77; }, HSA_STATUS_ERROR_INVALID_PACKET_FORMAT},
      {[](Packet& packet) { packet.setup = 0; }, HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS},
      {[](Packet& packet) { packet.kernel_object = 0; }, HSA_STATUS_ERROR_INVALID_CODE_OBJECT},
      {[](Packet& packet) { packet.workgroup_size_x = 2048; }, invalid_argument},
      {[](Packet& packet) { packet.group_segment_size = 1 << 20; },
       HSA_STATUS_ERROR_INVALID_ALLOCATION}};
  const auto on_error = [](hsa_status_t status, hsa_queue_t*, void* promise) {
    static_cast<std::promise<hsa_status_t>*>(promise)->set_value(status);
  };
  for (const auto& [spoil, expected] : faults) {
    std::promise<hsa_status_t> reported;
    std::future<hsa_status_t> status = reported.get_future();
    hsa_queue_t* const queue = on().new_queue(on_error, &reported);
    const hsa_signal_t done = new_signal();
    Packet packet = on().dispatch("add", {on().allocate()}, done);
    spoil(packet);
    submit(queue, packet);
    submit(queue, barrier({}, done));
    ASSERT_EQ(status.wait_for(std::chrono::seconds(5)), std::future_status::ready);
    EXPECT_EQ(status.get(), expected);
    EXPECT_TRUE(stays_pending(done));
  }
}

}  // namespace
}  // namespace hipladder::hsa_test
