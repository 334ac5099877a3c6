#include "launch.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <set>

#include "diagnoses.hpp"
#include "kernel_access.hpp"
#include "observer.hpp"
#include "order.hpp"
#include "platforms/cpu/src/checker.hpp"
#include "platforms/cpu/src/grid.hpp"
#include "profile.hpp"
#include "report.hpp"
#include "spins.hpp"
#include "turns.hpp"
#include "watchdog.hpp"

namespace hipladder::checker {

namespace {

struct Current {
  const cpu::Launch* launch = nullptr;
  const void* host_frame = nullptr;
  std::uint64_t number = 0;
  std::vector<Buffer*> shared;
  std::vector<Buffer*> global;
  Time start = 0;
  std::uint64_t blocks_started = 0;
  bool any_failed = false;
};

Current& current() { return lasting<Current>(); }

void mark_unwritten(Buffer& buffer) { std::memset(buffer.shadow.written(0), 0, buffer.bytes); }

void begin(const cpu::Launch& launch, const void* host_frame) {
  Current& now = current();
  now.launch = &launch;
  now.host_frame = host_frame;
  ++now.number;
  now.global.clear();
  launch_code = module_at(reinterpret_cast<Address>(launch.kernel->run)).start;
  now.blocks_started = 0;
  gridDim = launch.grid;
  blockDim = launch.block;
  warpSize = static_cast<int>(launch.device->wave_size);
  now.shared = place_buffers_for(launch, host_frame);
  forget_recent_buffers();
  order_launch(warpSize);
  now.start = clock.launch;
  is_profiling();
  watch_this_thread();
}

/// Compares what the launch has touched with what other streams may be doing meanwhile.
void look_for_missing_waits() {
  Operation& operation = *current_operation();
  operation.kernel = kernel_name();
  operation.code = launch_code;
  const Time start = std::min(current().start, clock.launch);  // The clock may have been rewound.
  operation.has_fence = has_fenced_since(start);

  std::vector<std::pair<Overlap, const Buffer*>> conflicts;
  std::set<unsigned> heard;  // Kernels may share a lock, or a flag that announces their data.
  for (Buffer* buffer : current().global) {
    if (buffer->windows[0].bytes == 0 && buffer->windows[1].bytes == 0) continue;
    for (const Range window : buffer->windows) {
      if (window.bytes != 0)
        buffer->footprints.add_window({window.begin - buffer->begin, window.bytes});
    }
    for (const Overlap& overlap : buffer->footprints.add_kernel(buffer->shadow, start)) {
      if (overlap.is_conflict()) {
        conflicts.emplace_back(overlap, buffer);
      } else if (overlap.earlier.operation->has_fence) {
        heard.insert(overlap.earlier.operation->timeline);
      }
    }
  }
  for (const auto& [overlap, buffer] : conflicts) {
    if (!operation.has_fence || heard.count(overlap.earlier.operation->timeline) == 0)
      report_missing_wait(overlap, *buffer);
  }
}

/// The first block, the last, and others at even steps between them.
bool is_sampled(std::uint64_t rank) {
  static const double wanted = number_in(sample_variable);
  const auto last = static_cast<double>(block_count() - 1);
  if (wanted == 0 || rank == 0 || wanted > last) return true;
  const auto step_of = [&](std::uint64_t block) {
    return std::floor(static_cast<double>(block) * (wanted - 1) / last);
  };
  return step_of(rank) != step_of(rank - 1);
}

/// A block that waits for others, with its share of memory.
struct Resident {
  std::unique_ptr<WatchedBlock> block;
  cpu::Size rank = 0;
  std::function<void()> resume_order;  ///< Null unless it is suspended in a spin.
  std::vector<std::pair<std::string, std::string>> shared;  ///< Bytes, and which are written.

  void save_shared() {
    shared.clear();
    for (Buffer* buffer : current().shared) {
      shared.emplace_back(std::string(pointer_to(buffer->begin), buffer->bytes),
                          std::string(buffer->shadow.written(0), buffer->bytes));
    }
  }

  void restore_shared() const {
    for (std::size_t i = 0; i < shared.size(); ++i) {
      Buffer& buffer = *current().shared[i];
      __real_memmove(pointer_to(buffer.begin), shared[i].first.data(), buffer.bytes);
      __real_memmove(buffer.shadow.written(0), shared[i].second.data(), buffer.bytes);
    }
  }
};

using Outcome = cpu::Block::Outcome;

/// Gives the block its turn. Only one that `may_suspend` can come back stuck.
Outcome run_block(Resident& resident, bool may_suspend = false) {
  cpu::Block& scheduler = resident.block->scheduler;
  place_buffers_for(scheduler);
  for (Buffer* buffer : current().shared) mark_unwritten(*buffer);
  resident.restore_shared();
  order_block(resident.rank);
  if (const auto resume = std::exchange(resident.resume_order, nullptr)) resume();
  ++current().blocks_started;
  skips_loads = !is_sampled(resident.rank);
  if (skips_loads && is_first_sight(Kind::launch, 0)) emit("", "{\"sampled\":true}\n");
  const Outcome outcome = resident.block->run(may_suspend);
  skips_loads = false;
  if (outcome == Outcome::stuck) resident.resume_order = order_suspension(scheduler.threads());
  if (outcome == Outcome::stuck || outcome == Outcome::at_grid) resident.save_shared();
  return outcome;
}

/// A block that waits for the grid moves to `at_grid`, and one that has failed is reported.
hipError_t settle(const cpu::Launch& launch, Resident& resident, Outcome outcome,
                  std::vector<Resident>& at_grid) {
  if (outcome == Outcome::finished) return hipSuccess;
  if (outcome == Outcome::at_grid && launch.is_cooperative) {
    at_grid.push_back(std::move(resident));
    return hipSuccess;
  }
  const cpu::Failure failure =
      outcome == Outcome::failed ? resident.block->scheduler.failure() : cpu::not_cooperative;
  cpu::report(launch, failure);
  return failure.error;
}

/// The blocks before it have now run. If that has ended its wait, it counted on their order.
Outcome resume_block(const cpu::Launch& launch, Resident& resident) {
  const Thread* const threads = resident.block->threads.data();
  const Thread* const end = threads + resident.block->scheduler.threads();
  const Thread* const answered = std::find_if(threads, end, has_poll_been_answered);
  if (answered != end && !launch.is_cooperative)
    note_wait_by_index(*answered, cpu::index_at(resident.rank, gridDim));
  return run_block(resident);
}

/// Blocks run one after another. In reverse, the first that gets stuck is suspended, and the rest
/// go forwards. A grid's sync orders their accesses as a new launch would.
hipError_t run_blocks(const cpu::Launch& launch) {
  static auto* const spare = new Resident;
  static const bool is_reversed = number_in(reverse_variable) != 0;
  std::vector<Resident> at_grid;
  std::optional<Resident> suspended;
  for (cpu::Size first = 0, end = launch.blocks(); first < end;) {
    const bool goes_back = is_reversed && !suspended;
    if (!spare->block) *spare = {std::make_unique<WatchedBlock>(), 0, nullptr, {}};
    cpu::Block& scheduler = spare->block->scheduler;
    if (!scheduler.prepare(launch)) return cpu::no_memory_for_threads.error;
    scheduler.is_reversed = is_reversed;
    scheduler.start(spare->rank = goes_back ? --end : first++);
    const Outcome outcome = run_block(*spare, goes_back && first < end);
    if (outcome == Outcome::stuck) {
      suspended = std::move(*spare);
    } else if (const hipError_t error = settle(launch, *spare, outcome, at_grid)) {
      return error;
    }
  }
  if (suspended) {
    const Outcome outcome = resume_block(launch, *suspended);
    if (const hipError_t error = settle(launch, *suspended, outcome, at_grid)) return error;
  }
  while (!at_grid.empty()) {
    order_launch(warpSize);
    for (Resident& resident : std::exchange(at_grid, {})) {
      if (const hipError_t error = settle(launch, resident, run_block(resident), at_grid))
        return error;
    }
  }
  return hipSuccess;
}

}  // namespace

bool admit(Buffer& buffer) {
  Current& now = current();
  if (buffer.last_launch == now.number) return true;
  if (buffer.storage == Storage::host_variable) return false;
  buffer.last_launch = now.number;
  buffer.windows[0] = buffer.windows[1] = {};
  buffer.shadow.set_has_atomics(false);
  if (buffer.storage == Storage::unchecked) return true;
  if (buffer.is_shared()) {
    buffer.shadow.reset_elements();
  } else {
    buffer.footprints.prepare(buffer.shadow);
    now.global.push_back(&buffer);
  }
  return true;
}

bool is_within_reach(const Buffer& buffer) {
  const cpu::Device& device = *current().launch->device;
  if (buffer.is_hsas) return (buffer.reach >> device.number & 1) != 0;
  return buffer.storage != Storage::device || buffer.device == &device || device.reaches_peer;
}

bool any_launch_failed() { return current().any_failed; }

std::uint64_t block_count() { return std::uint64_t{gridDim.x} * gridDim.y * gridDim.z; }

std::uint64_t blocks_started() { return current().blocks_started; }

bool is_on_hosts_stack(Address address) {
  return address - address_of(current().host_frame) < usual_stack_bytes;
}

bool is_near_kernels_stack(Address address) {
  return address_of(current().host_frame) - address < 2 * usual_stack_bytes;
}

std::string kernel_name() { return current().launch->kernel->name; }

const char* gpu_name() { return current().launch->device->gpu; }

Position position_of(Access access) {
  return {cpu::index_at(block_rank_of(access), gridDim), position_in_block(access.rank())};
}

uint3 position_in_block(unsigned rank) { return cpu::index_at(rank, blockDim); }

void note_refused_launch(const cpu::Launch& launch, hipError_t error) {
  const Lock lock;
  current().any_failed = true;
  report_refused_launch(launch, error);
}

}  // namespace hipladder::checker

namespace hipladder::cpu {

hipError_t run_grid(const Launch& launch) {
  const checker::Lock lock;
  if (checker::observer != nullptr && !checker::observer->admits_launch()) return hipSuccess;
  checker::begin(launch, __builtin_frame_address(0));
  const hipError_t error = checker::run_blocks(launch);
  if (launch.block_threads() > launch.kernel->most_threads) checker::report_launch_bound(launch);
  checker::look_for_missing_waits();
  checker::flush_reports();
  checker::current().any_failed |= error != hipSuccess;
  return error;
}

unsigned multiprocessor_count() { return 1; }

unsigned helper_count() { return 0; }

}  // namespace hipladder::cpu
