#include "common/hsa/hsa_sample.hpp"

#include <fmt/format.h>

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

double HsaSample::time_on_device(const std::function<void()>& launch_work) {
  try {
    return time_on_host([&] {
      launch_work();
      queue_->wait();
    });
  } catch (...) {
    // The sample's buffers are about to go, and a queued kernel would still write to them.
    queue_->abandon();
    throw;
  }
}

}  // namespace hipladder
