// What every function of the HSA runtime is made with. The checks, their order and their statuses
// are those of AMD's runtime, ROCr.
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstring>
#include <utility>

#include "platforms/cpu/src/handle_table.hpp"

namespace hipladder::cpu::hsa {

/// From hsa_init until as many calls of hsa_shut_down.
bool is_started();

/// In nanoseconds, as AMD's is.
std::uint64_t timestamp();

/// Ends the call under way with a status. Those of AMD's extensions are of another enumeration.
struct Refusal {
  int status;
};

inline void require(bool holds, int status = HSA_STATUS_ERROR_INVALID_ARGUMENT) {
  if (!holds) throw Refusal{status};
}

template <typename Body>
hsa_status_t api_call(Body body) {
  if (!is_started()) return HSA_STATUS_ERROR_NOT_INITIALIZED;
  try {
    body();
    return HSA_STATUS_SUCCESS;
  } catch (const Refusal& refusal) {
    return static_cast<hsa_status_t>(refusal.status);
  }
}

/// A callback ends a traversal with any other status.
inline void go_on_after(hsa_status_t status) { require(status == HSA_STATUS_SUCCESS, status); }

template <typename Object, typename Handle>
std::shared_ptr<Object> find(Handle handle, int if_missing) {
  std::shared_ptr<Object> object = HandleTable<Handle, Object>::get().find(handle);
  require(object != nullptr, if_missing);
  return object;
}

/// The answer to a query, whose type the caller must know.
template <typename T>
void answer(void* result, const T& value) {
  std::memcpy(result, &value, sizeof value);
}

/// Releases what a program has left when it shuts the runtime down.
void destroy_queues();
void destroy_executables();
void free_allocations();

}  // namespace hipladder::cpu::hsa

/// Each read-modify-write has these names, of which the last three are HSA 1.0's.
#define HSA_FOR_EACH_ORDER(X) \
  X(relaxed) X(scacquire) X(screlease) X(scacq_screl) X(acquire) X(release) X(acq_rel)
