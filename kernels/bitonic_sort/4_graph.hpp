// Rung 4: the first rung's launches are recorded once, and one call then replays them all.
#pragma once

#include <cstddef>
#include <memory>

#include "kernels/bitonic_sort/1_stage_pass.hpp"
#include "kernels/runtime_features.hpp"

namespace hipladder::bitonic {

struct Graph {
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  /// Ends the stream's capture, and makes what it recorded ready to run.
  explicit Graph(hipStream_t stream) {
    hipGraph_t recording = nullptr;
    HIP_CHECK(hipStreamEndCapture(stream, &recording));
    HIP_CHECK(hipGraphGetNodes(recording, nullptr, &launches));
    HIP_CHECK(hipGraphInstantiate(&executable, recording, nullptr, nullptr, 0));
    HIP_CHECK(hipGraphDestroy(recording));
  }
  ~Graph() { static_cast<void>(hipGraphExecDestroy(executable)); }

  hipGraphExec_t executable = nullptr;
  std::size_t launches = 0;
};

template <typename Key>
void sort_by_graph(HipSample& gpu, Job<Key>& job) {
  if (job.length < 2) return;
  hipStream_t stream = gpu.stream().get();
  if (!job.graph) {
    HIP_CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    sort_by_stage_pass(gpu, job);  // Its launches are recorded, and none runs.
    job.graph = std::make_shared<Graph>(stream);
  }
  gpu.launched(hipGraphLaunch(job.graph->executable, stream), job.graph->launches);
}

}  // namespace hipladder::bitonic
