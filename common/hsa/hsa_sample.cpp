#include "common/hsa/hsa_sample.hpp"

#include <fmt/format.h>

#include "common/hsa/check.hpp"
#include "common/timing.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {

const hsa::Executable& HsaSample::load(const std::vector<hsa::CodeObject>& candidates,
                                       const std::string& rebuild_flag) {
  if (const hsa::CodeObject& code = candidates.at(0); code.is_for_cpu_device != is_on_cpu()) {
    refuse(code.origin +
           (is_on_cpu() ? " runs only on a GPU; for the CPU device, make it with hipcc-cpu --genco"
                        : " runs only on the CPU device; for a GPU, make it with hipcc"));
  }
  for (const std::string& isa : gpu_.isas) {
    for (const hsa::CodeObject& code : candidates) {
      if (!code.runs_on(isa)) continue;
      executable_.emplace(code, gpu_.agent);
      queue_.emplace(gpu_);
      return *executable_;
    }
  }
  std::string targets;
  for (const hsa::CodeObject& code : candidates) {
    targets += (targets.empty() ? "" : ",") + code.target;
  }
  throw Error(ExitCode::runtime_failure,
              fmt::format("{} was built for {}, and the device is {}. Build it again with {}{}.",
                          candidates.at(0).origin, targets, gpu_.isas.at(0), rebuild_flag,
                          gpu_.info.architecture));
}

hsa_signal_t HsaSample::copy(void* to, hsa_agent_t to_agent, const void* from,
                             hsa_agent_t from_agent, std::size_t bytes, hsa_signal_t after) {
  if (bytes == 0) return after;  // The runtime would accept the copy, and never complete it.

  const unsigned dependencies = after.handle != 0 ? 1 : 0;
  const hsa_signal_t completion = copy_signals_.take();
  const hsa_status_t status =
      hsa_amd_memory_async_copy(to, to_agent, from, from_agent, bytes, dependencies,
                                dependencies != 0 ? &after : nullptr, completion);
  // Nothing would complete the signal of a refused copy.
  if (status != HSA_STATUS_SUCCESS) hsa_signal_store_screlease(completion, 0);
  hsa::check(status, "hsa_amd_memory_async_copy");
  return completion;
}

void HsaSample::wait() {
  // The queue comes first: if it has failed, a copy that depends on a kernel would never end.
  queue_->wait();
  if (!copy_signals_.wait()) hsa::check(HSA_STATUS_ERROR, "an asynchronous copy");
  kernel_signals_.recycle();
  copy_signals_.recycle();
}

double HsaSample::time_on_device(const std::function<void()>& launch_work) {
  try {
    return time_on_host([&] {
      launch_work();
      wait();
    });
  } catch (...) {
    abandon();
    throw;
  }
}

/// The sample's buffers are about to go, and no command may use them afterwards.
void HsaSample::abandon() noexcept {
  queue_->abandon();
  // A copy cannot be cancelled. Those that wait for a kernel are let go, and all run to their end.
  kernel_signals_.complete();
  copy_signals_.wait();
}

}  // namespace hipladder
