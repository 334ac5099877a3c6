// Finds a second device, and sets it up.
#pragma once

#include <memory>

#include "kernels/heat/second_device.hpp"
#include "platforms/describe.hpp"

namespace hipladder::heat {

/// Another device that can run the same code, or else `first` itself.
inline int partner_of(const DeviceInfo& first) {
  for (const DeviceInfo& other : hip_devices()) {
    const bool fits = other.architecture == first.architecture || platform::runs_on_host();
    if (other.index != first.index && fits) return static_cast<int>(other.index);
  }
  return static_cast<int>(first.index);
}

/// Makes `device` current. With peer access its copies to `peer` need not pass through the host.
inline void use_with_peer(int device, int peer) {
  HIP_CHECK(hipSetDevice(device));
  int can_access = 0;
  if (device != peer) HIP_CHECK(hipDeviceCanAccessPeer(&can_access, device, peer));
  if (can_access == 0) return;
  const hipError_t status = hipDeviceEnablePeerAccess(peer, 0);
  HIP_CHECK(status == hipErrorPeerAccessAlreadyEnabled ? hipSuccess : status);
  static_cast<void>(hipGetLastError());
}

/// Leaves the first device current.
inline std::unique_ptr<SecondDevice> set_up_second_device(const DeviceInfo& device,
                                                          std::size_t cells) {
  const int first = static_cast<int>(device.index);
  const int second = partner_of(device);
  Sender first_sender{first};

  use_with_peer(second, first);
  auto peer = std::make_unique<SecondDevice>(SecondDevice{std::move(first_sender), {second}});
  peer->now = DeviceBuffer<float>(cells);
  peer->next = DeviceBuffer(std::vector<float>(cells), peer->stream);  // Its ghost cells are zero.
  use_with_peer(first, second);
  return peer;
}

}  // namespace hipladder::heat
