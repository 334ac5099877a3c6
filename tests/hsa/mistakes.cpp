// usage: hsa_mistakes NAME [fixed]
// A comment that names a mistake stands on a line that the checker must report.
#include <cstdio>
#include <map>

#include "tests/hsa/launcher.hpp"

namespace hipladder::hsa_test {
namespace {

using Barrier = hsa_barrier_and_packet_t;

volatile unsigned seen;

void early_header(const Launcher& on, bool is_fixed) {
  const hsa_signal_t done = new_signal();
  auto* const slot = slot_of<Barrier>(on.queue, hsa_queue_add_write_index_relaxed(on.queue, 1));
  std::memset(&slot->reserved1, 0, sizeof *slot - 4);
  if (!is_fixed)
    __atomic_store_n(&slot->header, barrier({}).header, __ATOMIC_RELEASE);  // early_header
  slot->completion_signal = done;
  __atomic_store_n(&slot->header, barrier({}).header, __ATOMIC_RELEASE);
  hsa_signal_store_screlease(on.queue->doorbell_signal, 0);
  await(done);
}

void whole_packet(const Launcher& on, bool is_fixed) {
  const Barrier packet = barrier({}, new_signal());
  auto* const slot = slot_of<Barrier>(on.queue, hsa_queue_add_write_index_relaxed(on.queue, 1));
  if (is_fixed) publish(slot, packet);
  if (!is_fixed) *slot = packet;  // whole_packet
  hsa_signal_store_screlease(on.queue->doorbell_signal, 0);
  await(packet.completion_signal);
}

void relaxed_header(const Launcher& on, bool is_fixed) {
  const Barrier packet = barrier({}, new_signal());
  auto* const slot = slot_of<Barrier>(on.queue, hsa_queue_add_write_index_relaxed(on.queue, 1));
  std::memcpy(&slot->reserved1, &packet.reserved1, sizeof packet - 4);
  if (is_fixed) __atomic_thread_fence(__ATOMIC_RELEASE);
  __atomic_store_n(&slot->header, packet.header, __ATOMIC_RELAXED);  // relaxed_header
  hsa_signal_store_screlease(on.queue->doorbell_signal, 0);
  await(packet.completion_signal);
}

void full_ring(const Launcher& on, bool is_fixed) {
  const hsa_signal_t gate = new_signal(is_fixed ? 0 : 1);
  for (int i = 0; i < 64; ++i) submit(on.queue, barrier({gate}));
  slot_of<Barrier>(on.queue, 64)->completion_signal = {};  // full_ring
}

void empty_slot(const Launcher& on, bool is_fixed) {
  hsa_queue_add_write_index_relaxed(on.queue, 1);  // empty_slot
  if (is_fixed) publish(slot_of<Barrier>(on.queue, 0), barrier({}));
  on.run(on.dispatch("add", {on.allocate()}));
}

void no_doorbell(const Launcher& on, bool is_fixed) {
  const hsa_signal_t done = new_signal();
  submit(on.queue, barrier({}));
  const uint64_t index = hsa_queue_add_write_index_relaxed(on.queue, 1);  // no_doorbell
  publish(slot_of<Barrier>(on.queue, index), barrier({}, done));
  hsa_signal_store_screlease(on.queue->doorbell_signal, is_fixed ? 1 : 0);
  await(done);
}

void no_barrier_bit(const Launcher& on, bool is_fixed) {
  const hsa_signal_t done = new_signal(2);
  auto packet = on.dispatch("add", {on.allocate()}, done);
  submit(on.queue, packet);
  packet.header = header_of(HSA_PACKET_TYPE_KERNEL_DISPATCH, is_fixed);
  submit(on.queue, packet);  // no_barrier_bit
  await(done);
}

void two_queues(const Launcher& on, bool is_fixed) {
  unsigned* const numbers = on.allocate();
  const hsa_signal_t first = new_signal();
  submit(on.new_queue(), on.dispatch("add", {numbers}, first));  // two_queues
  if (is_fixed) submit(on.queue, barrier({first}));
  on.run(on.dispatch("add", {numbers}));
}

void copy_too_soon(const Launcher& on, bool is_fixed) {
  unsigned* const numbers = on.allocate();
  const hsa_signal_t added = new_signal(), copied = new_signal();
  submit(on.queue, on.dispatch("add", {numbers}, added));  // copy_too_soon
  must(hsa_amd_memory_async_copy(on.allocate_on_gpu(), on.gpu, numbers, on.cpu, 256,
                                 is_fixed ? 1 : 0, is_fixed ? &added : nullptr, copied));
  await(copied);
}

void early_read(const Launcher& on, bool is_fixed) {
  unsigned* const numbers = on.allocate();
  const hsa_signal_t done = new_signal();
  submit(on.queue, on.dispatch("add", {numbers}, done));
  while (hsa_queue_load_read_index_scacquire(on.queue) == 0 ||
         (is_fixed && hsa_signal_load_scacquire(done) != 0)) {
  }
  seen = numbers[0];  // early_read
}

void stale_signal(const Launcher& on, bool is_fixed) {
  unsigned* const numbers = on.allocate();
  const hsa_signal_t done = new_signal();
  for (int round = 0; round < 2; ++round) {
    if (is_fixed) hsa_signal_store_relaxed(done, 1);
    submit(on.queue, on.dispatch("add", {numbers}, done));
    await(done);
    seen = numbers[0];  // stale_signal
  }
}

void early_free(const Launcher& on, bool is_fixed) {
  unsigned* const numbers = on.allocate();
  const hsa_signal_t done = new_signal();
  submit(on.queue, on.dispatch("add", {numbers}, done));
  if (is_fixed) await(done);
  must(hsa_amd_memory_pool_free(numbers));  // early_free
}

void reused_kernarg(const Launcher& on, bool is_fixed) {
  const auto packet = on.dispatch("add", {on.allocate()}, new_signal());
  submit(on.queue, packet);
  if (is_fixed) await(packet.completion_signal);
  static_cast<Launcher::Arguments*>(packet.kernarg_address)->amount = 2;  // reused_kernarg
  on.run(packet);
}

void reused_while_blocked(const Launcher& on, bool is_fixed) {
  const hsa_signal_t gate = new_signal();
  const auto packet = on.dispatch("add", {on.allocate()}, new_signal());
  submit(on.queue, barrier({gate}));
  submit(on.queue, packet);  // reused_while_blocked
  if (!is_fixed) static_cast<Launcher::Arguments*>(packet.kernarg_address)->amount = 2;
  hsa_signal_store_screlease(gate, 0);
  await(packet.completion_signal);
}

/// Puts the arguments of write_sizes at the start of `block`.
hsa_kernel_dispatch_packet_t write_sizes(const Launcher& on, char* block, uint16_t threads = 64) {
  auto packet = on.dispatch("write_sizes", {});
  const struct {
    unsigned* sizes;
    HiddenSizes hidden;
  } arguments{on.allocate(), {{1, 1, 1}, {threads, 1, 1}}};
  packet.kernarg_address = std::memcpy(block, &arguments, sizeof arguments);
  return packet;
}

void short_kernarg(const Launcher& on, bool is_fixed) {
  on.run(write_sizes(on, on.allocate<char>(is_fixed ? 264 : 32)));  // short_kernarg
}

void misaligned_kernarg(const Launcher& on, bool is_fixed) {
  on.run(write_sizes(on, on.allocate<char>(512) + (is_fixed ? 16 : 8)));  // misaligned_kernarg
}

void wrong_hidden(const Launcher& on, bool is_fixed) {
  on.run(write_sizes(on, on.allocate<char>(512), is_fixed ? 64 : 0));  // wrong_hidden
}

void kernarg_out_of_reach(const Launcher& on, bool is_fixed) {
  on.run(write_sizes(on, on.allocate<char>(512, is_fixed)));  // kernarg_out_of_reach
}

void data_out_of_reach(const Launcher& on, bool is_fixed) {
  unsigned* const numbers = on.allocate(64, is_fixed);  // data_out_of_reach
  on.run(on.dispatch("add", {numbers}));
}

void copy_out_of_reach(const Launcher& on, bool is_fixed) {
  unsigned numbers[64] = {};
  void* source = numbers;
  if (is_fixed) must(hsa_amd_memory_lock(numbers, sizeof numbers, nullptr, 0, &source));
  const hsa_signal_t done = new_signal();
  unsigned* const to = on.allocate_on_gpu();
  hsa_amd_memory_async_copy(to, on.gpu, source, on.cpu, 4, 0, nullptr, done);  // copy_out_of_reach
  await(done);
  hsa_amd_memory_unlock(numbers);
}

void host_out_of_reach(const Launcher& on, bool is_fixed) {
  unsigned* const numbers = on.allocate_on_gpu();
  if (is_fixed) must(hsa_amd_agents_allow_access(1, &on.cpu, nullptr, numbers));
  numbers[0] = 1;  // host_out_of_reach
}

void endless_wait(const Launcher& on, bool is_fixed) {
  const hsa_signal_t done = new_signal(is_fixed ? 1 : 2);
  submit(on.queue, barrier({}, done));
  await(done);  // endless_wait
}

void endless_poll(const Launcher& /*on*/, bool is_fixed) {
  const hsa_signal_t done = new_signal(is_fixed ? 0 : 1);
  while (hsa_signal_load_scacquire(done) != 0) continue;  // endless_poll
}

void cycle(const Launcher& on, bool is_fixed) {
  const hsa_signal_t first = new_signal(), second = new_signal();
  submit(on.queue, barrier({second}, first));  // cycle
  submit(is_fixed ? on.new_queue() : on.queue, barrier({}, second));
  await(first);
}

void kernel_race(const Launcher& on, bool is_fixed) {
  on.run(on.dispatch(is_fixed ? "add" : "race", {on.allocate()}));
}

}  // namespace
}  // namespace hipladder::hsa_test

int main(int argc, char** argv) {
  using namespace hipladder::hsa_test;
#define ROW(name) \
  { #name, name }
  const std::map<std::string, void (*)(const Launcher&, bool)> mistakes{
      ROW(early_header),       ROW(whole_packet),         ROW(relaxed_header),
      ROW(full_ring),          ROW(empty_slot),           ROW(no_doorbell),
      ROW(no_barrier_bit),     ROW(two_queues),           ROW(copy_too_soon),
      ROW(early_read),         ROW(stale_signal),         ROW(early_free),
      ROW(reused_kernarg),     ROW(reused_while_blocked), ROW(short_kernarg),
      ROW(misaligned_kernarg), ROW(wrong_hidden),         ROW(kernarg_out_of_reach),
      ROW(data_out_of_reach),  ROW(copy_out_of_reach),    ROW(host_out_of_reach),
      ROW(endless_wait),       ROW(endless_poll),         ROW(cycle),
      ROW(kernel_race)};
  try {
    must(hsa_init());
    mistakes.at(argv[1])(Launcher(), argc > 2);
    must(hsa_shut_down());
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
  }
}
