// Each stream has a vector clock. The host's threads share one, so a wait by any counts for all.
#include "streams.hpp"

#include <map>

#include "diagnoses.hpp"
#include "skipped_barrier.hpp"
#include "thread.hpp"

namespace hipladder::checker {

/// For each timeline, the last of its operations that is known to come first.
using Knowledge = std::map<unsigned, std::shared_ptr<Operation>>;

struct Timeline {
  const cpu::Device* device;
  Tie tie;
  unsigned number;
  Knowledge knowledge{};
};

bool is_any_unfinished;

namespace {

struct DeviceOrder {
  std::shared_ptr<Timeline> null_stream;
  Knowledge blocking_streams;
  Knowledge all_streams;
};

struct Order {
  std::map<const cpu::Device*, DeviceOrder> devices;
  Knowledge host;
  unsigned timelines = 0;
  std::uint64_t operations = 0;
};

Order& order() { return lasting<Order>(); }

struct UnderWay;
__thread const UnderWay* under_way;

struct UnderWay {
  const Timeline* timeline;
  std::shared_ptr<Operation> operation;

  ~UnderWay() { under_way = nullptr; }
};

bool knows(const Knowledge& knowledge, const Operation& operation) {
  const auto found = knowledge.find(operation.timeline);
  return found != knowledge.end() && found->second->serial >= operation.serial;
}

/// What the host knows is dropped on the way, which keeps the clocks short.
void learn(Knowledge& learner, Knowledge& teacher) {
  for (auto entry = teacher.begin(); entry != teacher.end();) {
    if (has_finished(*entry->second)) {
      entry = teacher.erase(entry);
      continue;
    }
    if (!knows(learner, *entry->second)) learner[entry->first] = entry->second;
    ++entry;
  }
}

/// HIP's rule: the null stream and the blocking streams of a device wait for each other.
void catch_up(Timeline& timeline) {
  DeviceOrder& device = order().devices[timeline.device];
  if (timeline.tie == Tie::null) learn(timeline.knowledge, device.blocking_streams);
  if (timeline.tie == Tie::blocking && device.null_stream)
    learn(timeline.knowledge, device.null_stream->knowledge);
}

void tell_device(Timeline& timeline) {
  DeviceOrder& device = order().devices[timeline.device];
  learn(device.all_streams, timeline.knowledge);
  if (timeline.tie == Tie::blocking) learn(device.blocking_streams, timeline.knowledge);
}

UnderWay start(Timeline& timeline, const char* what, const CallStack& call) {
  const Lock lock;
  catch_up(timeline);
  const auto operation = std::make_shared<Operation>(
      Operation{++order().operations, timeline.number, timeline.tie, what, call});
  timeline.knowledge[timeline.number] = operation;
  tell_device(timeline);
  is_any_unfinished = true;
  return {&timeline, operation};
}

template <typename Result, typename... Arguments>
std::function<Result(Arguments...)> as_operation(const std::shared_ptr<Timeline>& timeline,
                                                 const char* what,
                                                 const std::function<Result(Arguments...)>& work) {
  const Pause pause;
  return [=, call = CallStack::here()](Arguments... arguments) {
    const UnderWay started = start(*timeline, what, call);
    under_way = &started;
    return work(arguments...);
  };
}

void wait_on_host(Knowledge& awaited) {
  if (is_call_skipped()) return;
  learn(order().host, awaited);
  is_any_unfinished = false;
  for (auto& [device, streams] : order().devices) {
    Knowledge unfinished;
    learn(unfinished, streams.all_streams);
    is_any_unfinished |= !unfinished.empty();
  }
}

}  // namespace

std::shared_ptr<Timeline> make_timeline(const cpu::Device* device, Tie tie) {
  const Lock lock;
  std::shared_ptr<Timeline>& null_stream = order().devices[device].null_stream;
  if (tie == Tie::null && null_stream) return null_stream;
  auto timeline = std::make_shared<Timeline>(Timeline{device, tie, ++order().timelines});
  if (tie == Tie::null) null_stream = timeline;
  return timeline;
}

std::function<void()> on_timeline(const std::shared_ptr<Timeline>& timeline, const char* what,
                                  const std::function<void()>& work) {
  return as_operation(timeline, what, work);
}

cpu::Work on_timeline(const std::shared_ptr<Timeline>& timeline, const char* what,
                      const cpu::Work& work) {
  return as_operation(timeline, what, work);
}

void note_wait(Timeline& waiter, Timeline& awaited) {
  const Lock lock;
  catch_up(awaited);
  tell_device(awaited);
  catch_up(waiter);
  learn(waiter.knowledge, awaited.knowledge);
  tell_device(waiter);
}

void note_host_wait(Timeline& awaited) {
  const Lock lock;
  if (awaited.tie == Tie::null) catch_up(awaited);
  wait_on_host(awaited.knowledge);
}

void note_device_wait(const cpu::Device* device) {
  const Lock lock;
  wait_on_host(order().devices[device].all_streams);
}

void inspect_timing(const Timeline& event) {
  const Lock lock;
  for (const auto& [number, operation] : event.knowledge) {
    if (!has_finished(*operation)) return report_early_timing(*operation);
  }
}

const std::shared_ptr<Operation>& current_operation() {
  static const auto* const none = new std::shared_ptr<Operation>;
  return under_way != nullptr ? under_way->operation : *none;
}

bool comes_first(const Operation& operation) {
  // A later serial is that of another host thread, which overtook this one inside the runtime.
  return has_finished(operation) ||
         (under_way != nullptr && (operation.serial >= under_way->operation->serial ||
                                   knows(under_way->timeline->knowledge, operation)));
}

bool has_finished(const Operation& operation) { return knows(order().host, operation); }

void count_as_finished(const std::shared_ptr<Operation>& operation) {
  if (!has_finished(*operation)) order().host[operation->timeline] = operation;
}

}  // namespace hipladder::checker
