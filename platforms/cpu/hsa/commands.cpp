#include "commands.hpp"

#include <algorithm>
#include <list>
#include <optional>

#include "queues.hpp"
#include "waits.hpp"

namespace hipladder::cpu::hsa {
namespace {

struct Engine {
  std::mutex mutex;
  std::list<Command> copies;
  bool is_running = false;
};

Engine& engine() { return lasting<Engine>(); }

struct Ready {
  Command command;
  std::shared_ptr<Queue> queue;  ///< None for a copy.
};

std::optional<Ready> take_ready_command() {
  for (auto copy = engine().copies.begin(); copy != engine().copies.end(); ++copy) {
    if (!copy->is_ready(copy->timeline)) continue;
    Ready ready{std::move(*copy), nullptr};
    engine().copies.erase(copy);
    return ready;
  }
  for (const auto& [visible, queue] : queues()) {
    if (std::optional<Command> packet = queue->take_ready_packet())
      return Ready{std::move(*packet), queue};
  }
  return std::nullopt;
}

void run(const Command& command, Queue* queue, Lock& lock) {
  lock.unlock();
  const std::uint64_t start = timestamp();
  try {
    if (command.work) command.work();
  } catch (const Fault& fault) {
    if (queue == nullptr) stop_program("a copy's fault");
    return queue->fail(static_cast<hsa_status_t>(fault.status), lock);
  }
  const std::uint64_t end = timestamp();
  lock.lock();
  if (queue != nullptr) order_after(queue->completed, command.timeline);
  if (!command.completion) return;
  Signal& signal = *command.completion;
  --signal.value;
  if (command.is_timed)
    signal.start = start, signal.end = end, signal.has_copy_time = queue == nullptr;
  if constexpr (checker::enabled)
    order_after(signal.completions.emplace_back(new_timeline()), command.timeline);
}

}  // namespace

std::mutex& mutex() { return engine().mutex; }

Timeline new_timeline() { return timeline_for(nullptr, checker::Tie::hsa); }

void order_after([[maybe_unused]] const Timeline& later, [[maybe_unused]] const Timeline& earlier) {
  if constexpr (checker::enabled) checker::note_wait(*later, *earlier);
}

std::function<void()> as_operation([[maybe_unused]] const Timeline& timeline,
                                   [[maybe_unused]] const char* what,
                                   const std::function<void()>& work) {
  if constexpr (checker::enabled) return checker::on_timeline(timeline, what, work);
  return work;
}

void do_on_host(const char* what, const std::function<void()>& work) {
  const Timeline timeline = new_timeline();
  as_operation(timeline, what, work)();
  if constexpr (checker::enabled) checker::note_host_wait(*timeline);
}

bool Command::is_ready(const Timeline& heir) {
  const auto is_done = [&](const std::shared_ptr<Signal>& signal) {
    if (signal->value != 0) return false;
    for (const Timeline& earlier : signal->completions) order_after(heir, earlier);
    return true;
  };
  if (needs_only_one) return std::any_of(dependencies.begin(), dependencies.end(), is_done);
  dependencies.erase(std::remove_if(dependencies.begin(), dependencies.end(), is_done),
                     dependencies.end());
  return dependencies.empty();
}

void add_copy(Command copy) { engine().copies.push_back(std::move(copy)); }

const Command* find_blocked_command() {
  for (const auto& [visible, queue] : queues()) {
    if (!queue->taken.empty()) return &queue->taken.front().command;
  }
  return engine().copies.empty() ? nullptr : &engine().copies.front();
}

void run_commands(Lock& lock) {
  for (const auto& [visible, queue] : queues()) queue->read_packets();
  if (std::exchange(engine().is_running, true)) return;
  while (const std::optional<Ready> ready = take_ready_command()) {
    run(ready->command, ready->queue.get(), lock);
    note_change();
  }
  engine().is_running = false;
}

void destroy_queues() {
  const Lock lock(mutex());
  while (!queues().empty()) queues().begin()->second->destroy();
  engine().copies.clear();
  if constexpr (checker::enabled) checker::note_device_wait(nullptr);
}

}  // namespace hipladder::cpu::hsa
