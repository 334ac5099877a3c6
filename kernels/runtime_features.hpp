// The parts of HIP that HIP-CPU lacks. There they are only declared, so that a rung which uses them
// still compiles, and its ladder leaves it out.
#pragma once

#include <hipladder/platform.hpp>

#if defined(__HIP_CPU_RT__)
#include <cstddef>

using hipGraph_t = struct NoGraph*;
using hipGraphExec_t = struct NoGraphExec*;
enum hipStreamCaptureMode { hipStreamCaptureModeGlobal };
hipError_t hipStreamBeginCapture(hipStream_t, hipStreamCaptureMode);
hipError_t hipStreamEndCapture(hipStream_t, hipGraph_t*);
hipError_t hipGraphGetNodes(hipGraph_t, void*, std::size_t*);
hipError_t hipGraphInstantiate(hipGraphExec_t*, hipGraph_t, void*, char*, std::size_t);
hipError_t hipGraphLaunch(hipGraphExec_t, hipStream_t);
hipError_t hipGraphDestroy(hipGraph_t);
hipError_t hipGraphExecDestroy(hipGraphExec_t);
hipError_t hipMemcpyPeerAsync(void*, int, const void*, int, std::size_t, hipStream_t);
template <typename Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int*, Kernel, int, std::size_t);
template <typename Kernel>
hipError_t hipLaunchCooperativeKernel(Kernel, dim3, dim3, void**, unsigned, hipStream_t);

namespace cooperative_groups {
struct grid_group {
  void sync() const;
};
grid_group this_grid();
}  // namespace cooperative_groups

namespace hipladder {
inline constexpr bool has_whole_runtime = false;
inline bool can_launch_cooperatively() { return false; }
}  // namespace hipladder

#else
#include <hip/hip_cooperative_groups.h>

namespace hipladder {

/// Whether there are graphs, cooperative groups and copies between devices.
inline constexpr bool has_whole_runtime = true;

/// Whether the current device and its driver can.
inline bool can_launch_cooperatively() {
  return detail::device_attribute(hipDeviceAttributeCooperativeLaunch) != 0;
}

}  // namespace hipladder
#endif
