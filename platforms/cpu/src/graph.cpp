#include <algorithm>
#include <utility>

#include "handle_table.hpp"
#include "stream.hpp"

namespace hipladder::cpu {
namespace {

using Graphs = HandleTable<hipGraph_t, const Graph>;
using Executables = HandleTable<hipGraphExec_t, const Graph>;

struct Captures {
  std::mutex mutex;
  std::vector<std::weak_ptr<Capture>> begun;  ///< One ends with its streams, if not before.
};

Captures& captures() { return lasting<Captures>(); }

}  // namespace

hipError_t Capture::add(Work work) {
  const std::lock_guard lock(mutex);
  graph.steps.push_back(std::move(work));
  return status == hipStreamCaptureStatusActive ? hipSuccess : hipErrorStreamCaptureInvalidated;
}

hipError_t Capture::invalidate(hipError_t error) {
  status = hipStreamCaptureStatusInvalidated;
  return record(error);
}

hipError_t refuse_during_capture(hipError_t error) {
  const std::lock_guard lock(captures().mutex);
  hipError_t result = hipSuccess;
  for (const std::weak_ptr<Capture>& begun : captures().begun) {
    const std::shared_ptr<Capture> capture = begun.lock();
    if (!capture || capture->mode == hipStreamCaptureModeRelaxed) continue;
    if (capture->mode == hipStreamCaptureModeGlobal ||
        capture->thread == std::this_thread::get_id()) {
      result = capture->invalidate(error);
    }
  }
  return result;
}

}  // namespace hipladder::cpu

using namespace hipladder::cpu;

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  std::shared_ptr<Stream> found;
  if (const hipError_t error = find_stream(stream, found)) return error;
  if (is_null(stream)) return record(hipErrorStreamCaptureUnsupported);
  if (mode < hipStreamCaptureModeGlobal || mode > hipStreamCaptureModeRelaxed) {
    return record(hipErrorInvalidValue);
  }
  if (found->capture() != nullptr) return record(hipErrorIllegalState);
  found->branch = timeline_for(found->device);
  // NOLINTNEXTLINE(modernize-make-shared): C++17 cannot make an aggregate that way.
  found->last_capture.reset(new Capture{found.get(), mode, {found->branch}});
  const std::lock_guard lock(captures().mutex);
  captures().begun.push_back(found->last_capture);
  return hipSuccess;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  std::shared_ptr<Stream> found;
  if (graph == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = find_stream(stream, found)) return error;
  Capture* const capture = found->capture();
  if (capture == nullptr) return record(hipErrorIllegalState);
  if (capture->origin != found.get()) return record(hipErrorStreamCaptureUnmatched);

  const std::lock_guard lock(captures().mutex);
  auto& begun = captures().begun;
  const auto is_over = [&](const auto& one) {
    return one.expired() || one.lock().get() == capture;
  };
  begun.erase(std::remove_if(begun.begin(), begun.end(), is_over), begun.end());
  const bool is_whole =
      capture->status.exchange(hipStreamCaptureStatusNone) == hipStreamCaptureStatusActive;
  auto work = std::make_shared<const Graph>(std::move(capture->graph));
  *graph = is_whole ? Graphs::get().add(std::move(work)) : nullptr;
  return record(is_whole ? hipSuccess : hipErrorStreamCaptureInvalidated);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  std::shared_ptr<Stream> found;
  if (status == nullptr) return record(hipErrorInvalidValue);
  if (const hipError_t error = find_stream(stream, found)) return error;
  *status = found->last_capture ? found->last_capture->status.load() : hipStreamCaptureStatusNone;
  return hipSuccess;
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, std::size_t* count) {
  const std::shared_ptr<const Graph> found = Graphs::get().find(graph);
  if (count == nullptr || !found) return record(hipErrorInvalidValue);
  const std::size_t steps = found->steps.size();
  for (std::size_t i = 0; nodes != nullptr && i < *count; ++i) {
    nodes[i] =
        i < steps ? reinterpret_cast<hipGraphNode_t>(const_cast<Work*>(&found->steps[i])) : nullptr;
  }
  *count = nodes != nullptr ? std::min(*count, steps) : steps;
  return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                               hipGraphNode_t* /*failed_node*/, char* /*log*/,
                               std::size_t /*log_bytes*/) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                        unsigned long long /*flags*/) {
  std::shared_ptr<const Graph> found = Graphs::get().find(graph);
  if (executable == nullptr || !found) return record(hipErrorInvalidValue);
  *executable = Executables::get().add(std::move(found));
  return hipSuccess;
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  const std::shared_ptr<const Graph> graph = Executables::get().find(executable);
  if (!graph) return record(hipErrorInvalidValue);
  std::shared_ptr<Stream> in;
  if (const hipError_t error = find_stream(stream, in)) return error;
  in->add_wait(graph->origin, in->timeline());
  const hipError_t result = in->add([graph](Device& device) {
    for (const Work& step : graph->steps) {
      if (const hipError_t error = step(device)) return error;
    }
    return hipSuccess;
  });
  in->add_wait(in->timeline(), graph->origin);
  return result;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return record(Executables::get().remove(executable) ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return record(Graphs::get().remove(graph) ? hipSuccess : hipErrorInvalidValue);
}
