// Rung 5: each of two devices has half of the plate. After every step they trade the rows along
// the cut, and those copies run while the other rows are computed.
#pragma once

#include "kernels/heat/2_wide.hpp"
#include "kernels/heat/second_device.hpp"
#include "kernels/runtime_features.hpp"

namespace hipladder::heat {

inline Plate rows_of(const Plate& plate, int first, int count) {
  const std::ptrdiff_t offset = first * plate.pitch;
  return {plate.width, count, plate.pitch, plate.now + offset, plate.next + offset};
}

struct Half {
  const Sender& sender;
  hipStream_t stream;  ///< For its kernels.
  Plate plate;
  int edge_row;  ///< Its own row along the cut.
  int halo_row;  ///< The ghost row beyond that, which holds a copy of the other half's edge row.
};

/// What is later put on `waiter` waits for all that is now on `stream`.
inline void wait_for(hipStream_t waiter, hipStream_t stream, const Event& event) {
  HIP_CHECK(hipEventRecord(event.get(), stream));
  HIP_CHECK(hipStreamWaitEvent(waiter, event.get(), 0));
}

inline void step_half(HipSample& gpu, const Half& own, const Half& other) {
  const dim3 block(block_width, block_height);
  const Plate edge = rows_of(own.plate, own.edge_row, 1);
  const Plate middle = rows_of(own.plate, own.edge_row == 0 ? 1 : 0, own.plate.height - 1);
  hipStream_t copies = own.sender.stream.get();

  HIP_CHECK(hipSetDevice(own.sender.device));
  gpu.launch(step_quads, patches_of(edge), block, {0, own.stream}, edge);
  wait_for(copies, own.stream, own.sender.computed);
  HIP_CHECK(hipMemcpyPeerAsync(rows_of(other.plate, other.halo_row, 1).next, other.sender.device,
                               edge.next, own.sender.device, edge.width * sizeof(float), copies));
  if (middle.height > 0) gpu.launch(step_quads, patches_of(middle), block, {0, own.stream}, middle);
}

inline void step_halves(HipSample& gpu, Half& upper, Half& lower, int steps) {
  for (int step = 0; step < steps; ++step) {
    step_half(gpu, upper, lower);
    step_half(gpu, lower, upper);
    // Neither half starts the next step before its halo has arrived.
    wait_for(upper.stream, lower.sender.stream.get(), lower.sender.sent);
    wait_for(lower.stream, upper.sender.stream.get(), upper.sender.sent);
    std::swap(upper.plate.now, upper.plate.next);
    std::swap(lower.plate.now, lower.plate.next);
  }
}

inline void step_on_two_devices(HipSample& gpu, Job& job) {
  Plate& plate = job.plate;
  if (plate.height == 1) return step_by_quads(gpu, job);  // One row cannot be cut.

  // The upper half stays where it is.
  const SecondDevice& peer = *job.second;
  const int cut = plate.height / 2;
  const Plate moved = rows_of(plate, cut, plate.height - cut);
  Half upper{peer.first, gpu.stream().get(), rows_of(plate, 0, cut), cut - 1, cut};
  Half lower{peer.second, peer.stream.get(), moved, 0, -1};
  lower.plate.now = peer.now.data() + plate.pitch;
  lower.plate.next = peer.next.data() + plate.pitch;

  // The lower half goes out with a row above and a row below, and comes back without.
  const std::size_t row_bytes = plate.pitch * sizeof(float);
  HIP_CHECK(hipMemcpyPeerAsync(peer.now.data(), peer.second.device, moved.now - plate.pitch,
                               peer.first.device, (moved.height + 2) * row_bytes, upper.stream));
  wait_for(lower.stream, upper.stream, upper.sender.computed);
  step_halves(gpu, upper, lower, job.steps);
  wait_for(upper.stream, lower.stream, lower.sender.computed);

  HIP_CHECK(hipSetDevice(peer.first.device));
  plate.now = upper.plate.now;
  plate.next = upper.plate.next;
  HIP_CHECK(hipMemcpyPeerAsync(plate.now + cut * plate.pitch, peer.first.device, lower.plate.now,
                               peer.second.device, moved.height * row_bytes, upper.stream));
}

}  // namespace hipladder::heat
