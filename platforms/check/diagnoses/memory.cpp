// Accesses, copies and frees of the wrong memory.
#include "platforms/check/diagnoses/wording.hpp"

namespace hipladder::checker {
namespace {

bool is_new(Kind kind, const Attempt& attempt) {
  return attempt.instruction == 0 || is_first_sight(kind, attempt.instruction);
}

/// A kernel's mistakes of one kind with one buffer usually have one cause.
void report_attempt(Finding finding, const Attempt& attempt, const Buffer* buffer) {
  const std::string action = is_read(attempt.mode) ? "read" : "write";
  add_event(finding,
            event_of(action + " of " + to_string(attempt.bytes) + " bytes", attempt.thread));
  if (buffer != nullptr) add_buffer(finding, *buffer, attempt.address);
  finding.marks.push_back(finding.message + finding.kernel + finding.buffer);
  report(std::move(finding));
}

}  // namespace

void report_out_of_bounds(const Attempt& attempt, const Buffer& buffer) {
  if (!is_new(Kind::bounds, attempt)) return;
  const char* advice =
      "Guard the index (below the length, not equal to it), or enlarge the buffer.";
  if (attempt.instruction == 0)
    advice = "Check the call's size, which is in bytes, against the allocation's.";
  if (buffer.storage == Storage::dynamic_shared) {
    advice = "Guard the index, or ask for more shared memory, in bytes, in the launch.";
  }
  if (attempt.address >= buffer.end() && (attempt.address - buffer.end()) >> 31 != 0) {
    advice = "An unsigned index, such as threadIdx.x - 1, has probably wrapped around: guard it.";
  }
  if (attempt.address < buffer.begin && buffer.is_shared())
    advice = "Guard the index: an unsigned one, such as threadIdx.x - 1, may have wrapped around.";
  const char* const side = attempt.address < buffer.begin ? "before the start" : "past the end";
  report_attempt({Kind::bounds, std::string("an access out of bounds, ") + side, advice}, attempt,
                 &buffer);
}

void report_unwritten(const Attempt& attempt, const Buffer& buffer) {
  if (!is_new(Kind::unwritten, attempt)) return;
  if (buffer.is_shared() && is_in_rocprim(attempt.instruction)) return;
  report_attempt(
      {Kind::unwritten, "a read of uninitialised memory, which nothing has written",
       buffer.is_shared()
           ? "Shared memory starts undefined in each block: write every element that is "
             "read, then call __syncthreads()."
       : buffer.is_hsas
           ? "An allocation starts undefined: fill it first, with hsa_amd_memory_fill, a copy or a "
             "kernel."
           : "An allocation starts undefined: fill it first, with hipMemset, hipMemcpy or "
             "a kernel."},
      attempt, &buffer);
}

void report_host_pointer(const Attempt& attempt, const Buffer* variable) {
  if (!is_new(Kind::memory, attempt)) return;
  if (current_operation()->tie == Tie::hsa) {
    return report_attempt({Kind::memory, "a kernel uses host memory that its agent may not reach",
                           "Allocate it from a pool and call hsa_amd_agents_allow_access, or lock "
                           "it with hsa_amd_memory_lock."},
                          attempt, variable);
  }
  if (is_on_hosts_stack(attempt.address)) {
    return report_attempt(
        {Kind::memory, "a kernel uses a host pointer, or a reference, to the host's stack",
         "Pass arguments, and capture variables, by value. Copy an array to a buffer from "
         "hipMalloc."},
        attempt, nullptr);
  }
  report_attempt(
      {Kind::memory, "a kernel uses a host pointer",
       "Copy the data to a buffer from hipMalloc, and pass that. For a __device__ variable, pass "
       "the address from hipGetSymbolAddress. (Advanced: with HSA_XNACK=1, an Instinct from the "
       "MI200 on, APU or not, does reach memory from malloc. For those alone, add --ignore "
       "memory.)"},
      attempt, variable);
}

void note_call_of_host() {
  const Pause pause;
  report_here({Kind::memory,
               "a kernel calls through a function pointer or a vtable that is the host's, or none",
               "A GPU cannot run the host's code. Build an object with virtual functions in a "
               "kernel, and take a function's address in device code."},
              "call", &pause.thread());
}

void report_hardware_atomic(const Attempt& attempt, const Buffer& buffer) {
  if (!is_new(Kind::memory, attempt)) return;
  report_attempt(
      {Kind::memory, "a hardware float atomic on fine-grained memory, where gfx90a drops it",
       "unsafeAtomicAdd, and atomicAdd under -munsafe-fp-atomics, need coarse-grained memory: use "
       "hipMalloc, or hipMemAdvise with hipMemAdviseSetCoarseGrain. Or call safeAtomicAdd."},
      attempt, &buffer);
}

void report_out_of_reach(const Attempt& attempt, const Buffer& buffer) {
  if (!is_new(Kind::memory, attempt)) return;
  if (!buffer.is_hsas) {
    return report_attempt({Kind::memory, "a kernel uses the memory of another device",
                           "Call hipSetDevice before hipMalloc, and before the launch. Or let this "
                           "device reach the other, with hipDeviceEnablePeerAccess."},
                          attempt, &buffer);
  }
  report_attempt({Kind::memory, "a kernel uses memory that its agent may not reach",
                  "At first only the agent that owns the pool may use an allocation. Call "
                  "hsa_amd_agents_allow_access, with all the agents that need it in one list."},
                 attempt, &buffer);
}

void report_wild_pointer(const Attempt& attempt) {
  if (!is_new(Kind::bounds, attempt)) return;
  constexpr Address first_valid_address = 65536;
  const std::string what =
      attempt.address < first_valid_address ? "through a null pointer" : "far from every buffer";
  report_attempt({Kind::bounds, "an access out of bounds, " + what + "; the kernel was stopped",
                  "Check that the pointer was allocated, and that the index cannot wrap around."},
                 attempt, nullptr);
}

void report_device_pointer_on_host(const Attempt& attempt, const Buffer& buffer) {
  if (!is_new(Kind::memory, attempt)) return;
  if (!buffer.name.empty()) {
    return report_attempt({Kind::memory, "the host uses a device variable",
                           "Move its value with hipMemcpyToSymbol or hipMemcpyFromSymbol."},
                          attempt, &buffer);
  }
  report_attempt(
      {Kind::memory, "the host uses a device pointer",
       buffer.is_hsas ? "Move the data with hsa_memory_copy, or allocate it from a pool of the CPU."
                      : "Move the data with hipMemcpy, or allocate it with hipMallocManaged."},
      attempt, &buffer);
}

void report_pointer_for_address(const char* kernel, std::size_t index, const Buffer& buffer) {
  Finding finding(Kind::memory,
                  "entry " + to_string(index) + " of a launch's arguments is a device pointer",
                  "Each entry is the address of a variable that holds the argument, even if the "
                  "argument is a pointer: write &pointer.");
  finding.kernel = kernel;
  finding.buffer = buffer.description();
  report_here(std::move(finding), "launch", nullptr);
}

void report_use_after_free(const Attempt& attempt, const Buffer& buffer) {
  if (!is_new(Kind::memory, attempt)) return;
  report_attempt({Kind::memory, "a use after free", "Free the buffer only after its last use."},
                 attempt, &buffer);
}

void report_wrong_direction(hipMemcpyKind kind, bool is_source, const Buffer* buffer) {
  constexpr const char* kinds[] = {"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"};
  Finding finding(Kind::memory,
                  std::string("a copy in the wrong direction: hipMemcpy") + kinds[kind] +
                      " with its " + (is_source ? "source" : "destination") + " on the " +
                      (buffer != nullptr ? "device" : "host"),
                  "The destination comes first: correct the order or the direction, or use "
                  "hipMemcpyDefault.");
  if (buffer != nullptr) finding.buffer = buffer->description();
  report_here(std::move(finding), "copy", nullptr);
}

void report_host_fill() {
  report_here(
      {Kind::memory, "hipMemset is given a host pointer", "Use memset for the host's memory."},
      "fill", nullptr);
}

void report_null_copy() {
  report_here({Kind::memory, "a copy is given a null pointer", "Allocate the buffer first."},
              "copy", nullptr);
}

void report_bad_free(Address address, const Buffer* buffer) {
  Finding finding(Kind::memory, "a free of a pointer that no allocation returned",
                  "Free the very pointer that hipMalloc or hipHostMalloc gave.");
  if (buffer != nullptr && buffer->begin == address) {
    finding = buffer->freed
                  ? Finding(Kind::memory, "a double free", "Free each buffer once, from one owner.")
                  : Finding(Kind::memory, "a free by the wrong function",
                            "hipFree goes with hipMalloc, hipHostFree with hipHostMalloc, and free "
                            "and delete with neither.");
  }
  add_event(finding, event_of("free", nullptr));
  if (buffer != nullptr) add_buffer(finding, *buffer, address);
  report(std::move(finding));
}

void report_leak(const Buffer& buffer, std::size_t count) {
  Finding finding(Kind::leak,
                  "a leak: " + (count == 1 ? "a buffer was" : to_string(count) + " buffers were") +
                      " never freed",
                  buffer.storage == Storage::pinned ? "Call hipHostFree before the program ends."
                                                    : "Call hipFree before the program ends.");
  add_event(finding, {"allocation", buffer.allocated_at.frames(), std::nullopt});
  finding.buffer = buffer.description();
  report(std::move(finding));
}

void report_bad_index(const Thread& thread, std::int64_t index, std::size_t length,
                      Address instruction) {
  if (!is_first_sight(Kind::bounds, instruction) || is_in_rocprim(instruction)) return;
  if (thread.has_left_a_buffer) return;  // Most likely by the same index.
  Finding finding(Kind::bounds,
                  "an index out of bounds: " + to_string(index) + " in an array of " +
                      to_string(length) + " elements",
                  "Keep each index from 0 to below the length of its own dimension.");
  add_event(finding, event_of("indexing", &thread));
  // If the access leaves its buffer too, that report has more to say.
  report_later(std::move(finding));
}

void report_outside_local_array(const Attempt& attempt, const char* name, std::size_t bytes) {
  if (!is_new(Kind::bounds, attempt) || is_in_rocprim(attempt.instruction)) return;
  if (attempt.thread->has_had_bad_index) return;  // Most likely this access's.
  Finding finding(Kind::bounds, "an access out of the bounds of a thread's own array",
                  "Guard the index (below the length, not equal to it), or enlarge the array.");
  finding.buffer = std::string("local array ") + name + " (" + to_string(bytes) + " bytes)";
  finding.offset = static_cast<std::ptrdiff_t>(attempt.address);
  report_attempt(std::move(finding), attempt, nullptr);
}

void report_short_host_buffer(const Attempt& attempt, Range block) {
  Finding finding(Kind::bounds, "a copy out of bounds, past the end of the host's buffer",
                  "Check the call's size, which is in bytes, against that of the host's buffer.");
  finding.buffer = "the host's buffer of " + to_string(block.bytes) + " bytes";
  finding.offset = attempt.address - block.begin;
  report_attempt(std::move(finding), attempt, nullptr);
}

void report_misaligned(const Attempt& attempt) {
  if (!is_new(Kind::memory, attempt)) return;
  Finding finding(Kind::memory,
                  "a misaligned access: its type needs an address that is a multiple of " +
                      to_string(attempt.bytes) + ", and this is " +
                      to_string(attempt.address % attempt.bytes) + " past one",
                  "That is undefined, and a fault on NVIDIA's GPUs: round the offset up, or move "
                  "the elements one by one.");
  add_event(finding, event_of("access", attempt.thread));
  const Buffer* buffer = find_in_launch(attempt.address);
  if (buffer == nullptr) buffer = find_global(attempt.address);
  if (buffer != nullptr) add_buffer(finding, *buffer, attempt.address);
  finding.marks.push_back(finding.message + finding.kernel + finding.buffer);
  report(std::move(finding));
}

void report_constant_write(const Attempt& attempt, const Buffer& buffer) {
  if (!is_new(Kind::memory, attempt)) return;
  report_attempt({Kind::memory, "a kernel writes to __constant__ memory",
                  "Set it from the host with hipMemcpyToSymbol, or make it __device__."},
                 attempt, &buffer);
}

}  // namespace hipladder::checker
