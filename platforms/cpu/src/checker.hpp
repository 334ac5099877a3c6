// What the runtime tells the kernel checker. Calls sit behind `if constexpr (checker::enabled)`.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "grid.hpp"
#include "platforms/check/kinds.hpp"

namespace hipladder::cpu {

enum class Space { device, managed, pinned_host };

using Work = std::function<hipError_t(Device&)>;

}  // namespace hipladder::cpu

namespace hipladder::checker {

#ifdef HIPLADDER_CHECK
inline constexpr bool enabled = true;
#else
inline constexpr bool enabled = false;
#endif

/// Those of a code object are not `in_program`.
void declare_variables(const cpu::Code& code, bool in_program);
void declare_shadow(const void* shadow, const cpu::Variable& variable);
/// Returns a copy of a __managed__ variable, with gaps around it.
char* place_managed(const char* contents, std::size_t bytes, const char* symbol);
/// A copy to or from a variable was refused, since it would run past the end.
void note_symbol_overrun(const void* symbol, std::size_t offset, std::size_t bytes, bool is_source);

/// Stands in for the C library's allocator. Null if there is no room.
void* allocate(std::size_t bytes, cpu::Space space);
/// The name of a pool's allocation in a stream, which a free may overtake.
inline constexpr char pool_allocation[] = "allocation";
void release(void* pointer);
void note_refused_release(void* pointer);

/// Otherwise all memory that the host can reach is fine-grained.
void note_grain(const void* pointer, bool is_coarse);

void note_registration(void* pointer, std::size_t bytes);
void note_unregistration(void* pointer);

// These come before the runtime's own tests of the arguments.
void inspect_copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind);
bool fits_host_ends(const void* to, std::size_t to_bytes, const void* from, std::size_t from_bytes);
void inspect_fill(void* to, std::size_t bytes);

// These stand in for memmove and memset, which the checker would take for the host's accesses.
void copy(void* to, const void* from, std::size_t bytes);
void fill(void* to, int byte, std::size_t bytes);

/// The order of a stream, or of a branch of a graph, or the moment at which an event was recorded.
struct Timeline;
/// To the device's null stream. HSA's commands have none, and no device.
enum class Tie { none, blocking, null, hsa };

/// A new one, except for the null stream's.
std::shared_ptr<Timeline> make_timeline(const cpu::Device* device, Tie tie);
/// The same work, which now counts as the timeline's next operation whenever it is done.
std::function<void()> on_timeline(const std::shared_ptr<Timeline>& timeline, const char* what,
                                  const std::function<void()>& work);
cpu::Work on_timeline(const std::shared_ptr<Timeline>& timeline, const char* what,
                      const cpu::Work& work);
void note_wait(Timeline& waiter, Timeline& awaited);
void note_host_wait(Timeline& awaited);
void note_device_wait(const cpu::Device* device);
/// The host asks for this event's time.
void inspect_timing(const Timeline& event);
/// The operation under way allocates or frees this buffer.
void note_change_of_owner(const void* pointer);

// Whether AMD's runtime returns from such a call only when its stream has finished.
bool does_copy_block(const void* to, const void* from, bool is_async);
bool does_fill_block(const void* to);

/// Stands in for the kernel's own `run`, to see each thread's turn begin and end.
cpu::Stops run_stretch(const cpu::Kernel& kernel, cpu::BlockState& block, char* frames);
// These come as the threads are let go. A wave is known by the rank of its first thread.
void note_barrier();
void note_lanes_met(unsigned first_rank, cpu::Lanes lanes, const cpu::Place& place);
/// They go on without the lanes of their wave that spin.
void note_freed_lanes(unsigned first_rank, cpu::Lanes lanes);

void note_call_of_host();
/// The host's `call` has been refused, since it names a `handle` of another device.
void note_foreign_handle(const char* call, const char* handle);

/// Whether the host can read an argument at this entry of a launch's array.
bool inspect_argument(const cpu::Kernel& kernel, void* const* arguments, std::size_t index);
void note_refused_launch(const cpu::Launch& launch, hipError_t error);

// The rest is for HSA.

class CallStack;
using Site = std::shared_ptr<const CallStack>;
Site this_site();

struct Mistake {
  struct Step {
    const char* action;
    Site site;
  };

  Kind kind;
  std::string message;
  std::string advice;
  std::vector<Step> steps{};
};

void report_mistake(const Mistake& mistake);
[[noreturn]] void stop_program(const char* cause);

/// The operation that reads a kernarg block, and then runs the kernel.
inline constexpr const char* dispatch_name = "dispatch";
inline constexpr const char* kernarg_advice =
    "A kernel may read its arguments until it ends. Give each dispatch a block of its own, or wait "
    "for the completion signal first; the read index does not tell.";

/// `devices` has a bit for each device whose kernels may use the buffer.
void note_reach(void* pointer, unsigned devices, bool by_host);
void note_ring(void* ring);
void note_packet_taken(const void* slot);

}  // namespace hipladder::checker
