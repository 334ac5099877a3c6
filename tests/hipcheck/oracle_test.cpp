// Random programs of accesses, barriers, fences, flags, streams and events, against a plain
// happens-before graph.
#include <gmock/gmock.h>

#include <array>
#include <bitset>
#include <map>
#include <random>

#include "checker_test.hpp"

namespace hipladder::test {
namespace {

constexpr int cells = 4;
constexpr int blocks = 2;
constexpr int streams = 5;  // The null stream, two that block, and two that do not.
constexpr int events = 2;

enum class Act {
  read,
  write,
  add,
  block_barrier,
  wave_barrier,
  release,
  acquire,
  signal,
  store,
  poll
};

enum Scope { wave_scope, block_scope, device_scope, scopes };
constexpr int flags = 2;

/// An access by one thread, or a meeting: of all threads, or of those whose rank divides by
/// `thread`.
struct Step {
  Act act;
  unsigned block;
  unsigned thread;
  int cell;  ///< Those from `cells` on are in shared memory. Or the number of a flag.
  Scope scope = device_scope;  ///< Of a fence.
};

struct Kernel {
  std::array<Step, 16> steps;
  unsigned length;
  bool has_flags = false;
};

enum class Verb {
  launch,
  fill,
  copy,
  host_read,
  host_write,
  record,
  wait_for_event,
  sync_event,
  sync_stream,
  query_stream,
  sync_device
};

struct Call {
  Verb verb;
  int stream;
  int event;
  int cell;
  Kernel kernel;
};

using Calls = std::vector<Call>;

__device__ int flag[flags];

__device__ void release(Scope scope) {
  if (scope == wave_scope) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  if (scope == block_scope) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  if (scope == device_scope) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
}

__device__ void acquire(Scope scope) {
  if (scope == wave_scope) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  if (scope == block_scope) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  if (scope == device_scope) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

__device__ void perform(Step step, int& cell, int& sum) {
  if (step.act == Act::read) sum += cell;
  if (step.act == Act::write) cell = sum;
  if (step.act == Act::add) atomicAdd(&cell, 1);
  if (step.act == Act::release) release(step.scope);
  if (step.act == Act::acquire) acquire(step.scope);
  if (step.act == Act::signal) atomicAdd(&flag[step.cell], 1);
  if (step.act == Act::store) __atomic_store_n(&flag[step.cell], 1, __ATOMIC_RELAXED);
  if (step.act == Act::poll) sum += __atomic_load_n(&flag[step.cell], __ATOMIC_RELAXED);
}

__global__ void interpret(Kernel kernel, int* global) {
  __shared__ int shared[cells];
  if (threadIdx.x < cells) shared[threadIdx.x] = 0;
  __syncthreads();
  int sum = 0;
  for (unsigned i = 0; i < kernel.length; ++i) {
    const Step step = kernel.steps[i];
    if (step.act == Act::block_barrier) __syncthreads();
    if (step.act == Act::wave_barrier && threadIdx.x % step.thread == 0) __syncwarp();
    if (step.block == blockIdx.x && step.thread == threadIdx.x) {
      int& cell = step.cell < cells ? global[step.cell] : shared[step.cell - cells];
      perform(step, cell, sum);
    }
    // These keep the threads in the same round, and by themselves must order nothing.
    if (i + 1 < kernel.length) sum += __shfl_xor(0, 1);
    if (kernel.has_flags) __builtin_amdgcn_s_barrier();
  }
  require(sum >= 0);
}

void run(const Calls& calls) {
  std::array<hipStream_t, streams> stream{};
  for (int i = 1; i < streams; ++i)
    hipStreamCreateWithFlags(&stream[i], i < 3 ? hipStreamDefault : hipStreamNonBlocking);
  std::array<hipEvent_t, events> event{};
  for (hipEvent_t& one : event) hipEventCreate(&one);
  int* data = nullptr;
  hipMallocManaged(&data, cells * sizeof(int));
  std::fill_n(data, cells, 0);

  for (const Call& call : calls) {
    hipStream_t on = stream[call.stream];
    int* const cell = data + call.cell;
    switch (call.verb) {
      case Verb::launch:
        hipLaunchKernelGGL(interpret, blocks, block, 0, on, call.kernel, data);
        break;
      case Verb::fill:
        hipMemsetAsync(data + call.cell / 2 * 2, 0, 2 * sizeof(int), on);
        break;
      case Verb::copy:
        hipMemcpyAsync(cell, data + (call.cell ^ 1), sizeof(int), hipMemcpyDefault, on);
        break;
      case Verb::host_read:
        require(*cell >= 0);
        break;
      case Verb::host_write:
        *cell = 1;
        break;
      case Verb::record:
        hipEventRecord(event[call.event], on);
        break;
      case Verb::wait_for_event:
        hipStreamWaitEvent(on, event[call.event], 0);
        break;
      case Verb::sync_event:
        hipEventSynchronize(event[call.event]);
        break;
      case Verb::sync_stream:
        hipStreamSynchronize(on);
        break;
      case Verb::query_stream:
        while (hipStreamQuery(on) != hipSuccess) {
        }
        break;
      case Verb::sync_device:
        hipDeviceSynchronize();
        break;
    }
  }
  hipFree(data);
}

/// Each node has the set of all that happens before it, and the accesses that it makes.
class Graph {
 public:
  using Past = std::bitset<256>;

  void access(const Past& past, Act act, int cell) {
    for (const Access& earlier : accesses_) {
      const bool conflicts = earlier.cell == cell && (earlier.act != act || act == Act::write);
      has_unordered_pair |= conflicts && !past[earlier.node];
    }
    later_.push_back({nodes_, act, cell});
  }

  /// The accesses since the last call of this are all those of one new node.
  void close(Past& past) {
    accesses_.insert(accesses_.end(), later_.begin(), later_.end());
    later_.clear();
    past.set(nodes_++);
  }

  bool has_unordered_pair = false;

 private:
  struct Access {
    std::size_t node;
    Act act;
    int cell;
  };

  std::size_t nodes_ = 0;
  std::vector<Access> accesses_;
  std::vector<Access> later_;
};

/// One thread's past, and by scope what its fences and atomics carry.
struct Thread {
  Graph::Past past;
  std::array<Graph::Past, scopes> released{}, observed{};
};

/// Of the threads in each `group` whose rank divides by `stride`.
void meet(std::vector<Thread>& threads, unsigned group, unsigned stride, bool has_fences) {
  const int own = group == block ? block_scope : wave_scope;
  const auto give = [&](const Thread& from, Thread& to) {
    for (int scope = own; scope < scopes; ++scope) {
      to.released[scope] |= from.released[scope];
      to.observed[scope] |= from.observed[scope];
    }
    to.observed[own] |= from.released[own];
    if (has_fences) to.past |= from.past | from.observed[wave_scope] | from.observed[own];
  };
  std::vector<Thread> groups(threads.size() / group);
  for (unsigned i = 0; i < threads.size(); i += stride) give(threads[i], groups[i / group]);
  for (unsigned i = 0; i < threads.size(); i += stride) give(groups[i / group], threads[i]);
}

/// By flag, scope and the group that can read it.
using Published = std::map<std::tuple<int, int, unsigned>, Graph::Past>;

void take_step(const Step& step, unsigned lanes, Thread& thread, Graph& graph,
               Published& published) {
  if (step.act <= Act::add) {
    const int own_copy = step.cell < cells ? 0 : static_cast<int>(step.block) * cells;
    graph.access(thread.past, step.act, step.cell + own_copy);
    graph.close(thread.past);
  }
  for (auto& [key, past] : published) {
    if (step.act == Act::store && std::get<0>(key) == step.cell) past.reset();
  }
  const unsigned groups[] = {(step.block * block + step.thread) / lanes, step.block, 0};
  for (int scope = 0; scope <= step.scope; ++scope) {
    Graph::Past& at_flag = published[{step.cell, scope, groups[scope]}];
    if (step.act == Act::release) thread.released[scope] |= thread.past;
    if (step.act == Act::acquire) thread.past |= thread.observed[scope];
    if (step.act == Act::signal || step.act == Act::poll) thread.observed[scope] |= at_flag;
    if (step.act == Act::signal || step.act == Act::store) at_flag |= thread.released[scope];
  }
}

bool has_race(const Kernel& kernel, unsigned lanes) {
  Graph graph;
  Published published;
  for (unsigned index = 0; index < blocks; ++index) {
    std::vector<Thread> threads(block);
    for (unsigned i = 0; i < kernel.length; ++i) {
      const Step& step = kernel.steps[i];
      if (step.act == Act::block_barrier) meet(threads, block, 1, true);
      if (step.act == Act::wave_barrier) meet(threads, lanes, step.thread, true);
      if (step.block == index) take_step(step, lanes, threads[step.thread], graph, published);
      if (!kernel.has_flags) continue;
      meet(threads, lanes, 1, false);
      meet(threads, block, 1, false);
    }
  }
  return graph.has_unordered_pair;
}

void add_launch(Graph& graph, Graph::Past& queued, const Call& call) {
  for (unsigned i = 0; i < call.kernel.length; ++i) {
    const Step& step = call.kernel.steps[i];
    if (step.act <= Act::add && step.cell < cells) graph.access(queued, step.act, step.cell);
  }
}

bool lacks_a_wait(const Calls& calls) {
  Graph graph;
  Graph::Past host;
  std::array<Graph::Past, streams> stream;
  std::array<Graph::Past, events> event;
  std::bitset<events> is_recorded;
  for (const Call& call : calls) {
    if (call.verb == Verb::record) is_recorded.set(call.event);
    if (call.verb == Verb::wait_for_event && !is_recorded[call.event]) continue;
    // What a new piece of work on the call's stream comes after.
    Graph::Past queued = stream[call.stream] | host;
    if (call.stream == 0) queued |= stream[1] | stream[2];
    if (call.stream == 1 || call.stream == 2) queued |= stream[0];

    switch (call.verb) {
      case Verb::launch:
        add_launch(graph, queued, call);
        break;
      case Verb::fill:
      case Verb::copy:
        graph.access(queued, Act::write, call.cell);
        graph.access(queued, call.verb == Verb::fill ? Act::write : Act::read, call.cell ^ 1);
        break;
      case Verb::record:
        event[call.event] = queued;
        break;
      case Verb::wait_for_event:
        queued |= event[call.event];
        break;
      case Verb::host_read:
        graph.access(host, Act::read, call.cell);
        break;
      case Verb::host_write:
        graph.access(host, Act::write, call.cell);
        break;
      case Verb::sync_event:
        host |= event[call.event];
        break;
      case Verb::sync_stream:
      case Verb::query_stream:
        host |= call.stream == 0 ? queued : stream[call.stream];
        break;
      case Verb::sync_device:
        for (const Graph::Past& one : stream) host |= one;
    }
    const bool is_queued =
        call.verb <= Verb::copy || call.verb == Verb::record || call.verb == Verb::wait_for_event;
    graph.close(is_queued ? stream[call.stream] = queued : host);
  }
  return graph.has_unordered_pair;
}

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  /// Few cells and few threads, so that they often meet.
  Kernel kernel(unsigned length, int cell_step) {
    Kernel kernel{{}, length};
    const int cell = below(2 * cells);
    for (Step& step : kernel.steps) {
      step = {pick({Act::read, Act::read, Act::read, Act::write, Act::add, Act::block_barrier,
                    Act::wave_barrier, Act::wave_barrier}),
              pick({0U, 0U, 0U, 0U, 1U}), pick({0U, 0U, 2U, 3U, 6U, 40U, 64U, 66U}),
              (cell + cell_step * below(2)) % (2 * cells)};
      if (step.act == Act::wave_barrier) step.thread = pick({1U, 2U, 3U});
      // A thread's plain store after its own atomic is taken for the reset of a ticket counter.
      if (step.act == Act::add) step.thread = pick({1U, 12U, 72U});
    }
    return kernel;
  }

  /// A write, which is handed on once or twice to a last access. Here and there a step is changed,
  /// which may break the chain.
  Kernel relay() {
    Kernel kernel{{}, 0, true};
    const int cell = below(cells);
    unsigned index = 0;
    unsigned thread = 0;
    const auto add = [&](Act act, int number) {
      Step step{act, index, thread, number};
      if (act > Act::add && below(6) == 0) {
        const Act other = pick({Act::block_barrier, Act::store, Act::signal, Act::poll});
        step = pick({Step{other, index, thread, below(flags)}, Step{act, index, 66, number},
                     Step{act, index, thread, number,
                          act < Act::signal ? pick({wave_scope, block_scope}) : device_scope}});
      }
      kernel.steps[kernel.length++] = step;
    };
    add(Act::write, cell);
    for (int hops = 1 + below(2); hops > 0; --hops) {
      const int number = below(flags);
      add(Act::release, 0);
      add(pick({Act::signal, Act::store}), number);
      if (below(4) == 0) add(pick({Act::signal, Act::store}), below(flags));
      index = std::max(index, pick({0U, 1U}));
      thread = pick({2U, 40U, 64U});
      add(pick({Act::poll, Act::signal}), below(8) == 0 ? 1 - number : number);
      add(Act::acquire, 0);
    }
    add(pick({Act::read, Act::write}), cell);
    return kernel;
  }

  Calls calls(int length) {
    Calls calls;
    for (int i = 0; i < length; ++i) {
      calls.push_back({pick({Verb::launch, Verb::launch, static_cast<Verb>(below(11)),
                             static_cast<Verb>(below(11)), Verb::record, Verb::wait_for_event}),
                       below(streams), below(events), below(cells), kernel(3, 1)});
    }
    return calls;
  }

 private:
  int below(int end) { return static_cast<int>(random_() % end); }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

  std::mt19937 random_;
};

/// Returns whether the program is wrong.
bool expect_the_oracles_verdict(const Calls& calls, int device) {
  const bool races = std::any_of(calls.begin(), calls.end(), [&](const Call& call) {
    return call.verb == Verb::launch && has_race(call.kernel, device == 0 ? 64 : 32);
  });
  const bool lacks = lacks_a_wait(calls);
  const auto says = [](const char* kind, bool does) -> testing::Matcher<const std::string&> {
    if (does) return testing::HasSubstr(kind);
    return testing::Not(testing::HasSubstr(kind));
  };
  EXPECT_EXIT((hipSetDevice(device), run(calls), std::exit(0)),
              testing::ExitedWithCode(races || lacks ? 1 : 0),
              testing::AllOf(says("[race]", races), says("[sync]", lacks)));
  return races || lacks;
}

template <typename Make>
void expect_agreement(Make make) {
  const char* const more = std::getenv("ORACLE_PROGRAMS");
  const int programs = more != nullptr ? std::atoi(more) : 200;
  int wrong = 0;
  for (int seed = 0; seed < programs; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Generator generator(seed);
    wrong += expect_the_oracles_verdict(make(generator, seed), seed % 2) ? 1 : 0;
  }
  EXPECT_THAT(wrong, testing::AllOf(testing::Gt(programs / 4), testing::Lt(programs * 3 / 4)));
}

TEST(Oracle, AgreesOnOneKernel) {
  expect_agreement([](Generator& generator, int seed) {
    return Calls{{Verb::launch, 0, 0, 0, generator.kernel(4 + seed % 5, seed % 3)}};
  });
}

TEST(Oracle, AgreesOnFencesScopesAndFlags) {
  expect_agreement([](Generator& generator, int /*seed*/) {
    return Calls{{Verb::launch, 0, 0, 0, generator.relay()}};
  });
}

TEST(Oracle, AgreesOnStreamsAndEvents) {
  expect_agreement([](Generator& generator, int seed) { return generator.calls(4 + seed % 13); });
}

}  // namespace
}  // namespace hipladder::test
