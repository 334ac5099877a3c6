// Copies and fills, which go through no queue.
#include <atomic>

#include "allocations.hpp"
#include "platforms/cpu/src/memory.hpp"
#include "waits.hpp"

namespace hipladder::cpu::hsa {
namespace {

std::atomic<bool> copies_are_timed;

void copy_or_fault(void* to, const void* from, std::size_t bytes) {
  if (copy_memory(to, from, bytes) == hipSuccess) return;
  if (!checker::enabled) {  // It has said more already.
    tell({Kind::bounds, "a copy past the end of an allocation",
          "Check its size, which is in bytes."});
  }
  stop_program("a copy's fault");
}

/// A GPU's copy engine does the work if either agent is one, and must reach both ends.
void check_reach(const void* pointer, const char* end, const Agent& copier, const Site& site) {
  if (copier.device == nullptr || bytes_within_reach(pointer, copier) != 0) return;
  tell({Kind::memory,
        std::string("an asynchronous copy whose ") + end + " the agent may not reach",
        "Take host memory from a pool and call hsa_amd_agents_allow_access, or lock it with "
        "hsa_amd_memory_lock.",
        {{"copy", site}}});
  throw Fault{HSA_STATUS_ERROR_MEMORY_FAULT};
}

}  // namespace
}  // namespace hipladder::cpu::hsa

using namespace hipladder;
using namespace hipladder::cpu::hsa;

hsa_status_t hsa_memory_copy(void* to, const void* from, size_t bytes) {
  return api_call([&] {
    require(to != nullptr && from != nullptr);
    do_on_host("copy", [&] { copy_or_fault(to, from, bytes); });
  });
}

hsa_status_t hsa_amd_memory_fill(void* to, uint32_t word, size_t count) {
  return api_call([&] {
    require(to != nullptr && reinterpret_cast<std::uintptr_t>(to) % sizeof word == 0);
    std::size_t room = 0;
    for (const Agent& agent : agents()) room = std::max(room, bytes_within_reach(to, agent));
    require(count <= room / sizeof word, HSA_STATUS_ERROR_INVALID_ALLOCATION);
    do_on_host("fill", [&] {
      if constexpr (checker::enabled) checker::fill(to, 0, count * sizeof word);
      for (std::size_t i = 0; i < count; ++i) static_cast<uint32_t*>(to)[i] = word;
    });
  });
}

hsa_status_t hsa_amd_memory_async_copy(void* to, hsa_agent_t to_agent, const void* from,
                                       hsa_agent_t from_agent, size_t bytes, uint32_t count,
                                       const hsa_signal_t* dependencies, hsa_signal_t completion) {
  return api_call([&] {
    require(to != nullptr && from != nullptr && (count == 0) == (dependencies == nullptr));
    const Agent& target = agent_of(to_agent);
    const Agent& source = agent_of(from_agent);
    Command copy;
    for (uint32_t i = 0; i < count; ++i) copy.dependencies.push_back(signal_of(dependencies[i]));
    copy.completion = signal_of(completion);
    if (bytes == 0) return;  // As on AMD, its signal stays as it is.

    copy.is_timed = copies_are_timed;
    copy.timeline = new_timeline();
    const Agent* const copier = source.device != nullptr ? &source : &target;
    copy.work = as_operation(copy.timeline, "copy", [=, site = copy.site] {
      check_reach(from, "source", *copier, site);
      check_reach(to, "destination", *copier, site);
      copy_or_fault(to, from, bytes);
    });
    Lock lock(mutex());
    add_copy(std::move(copy));
    note_change();
    run_commands(lock);
  });
}

hsa_status_t hsa_amd_profiling_async_copy_enable(bool is_enabled) {
  return api_call([&] { copies_are_timed = is_enabled; });
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t handle,
                                                   hsa_amd_profiling_async_copy_time_t* time) {
  return api_call([&] {
    require(time != nullptr);
    const std::shared_ptr<Signal> signal = signal_of(handle);
    const Lock lock(mutex());
    require(signal->has_copy_time, HSA_STATUS_ERROR);
    *time = {signal->start, signal->end};
  });
}
