#pragma once

#include "kernels/heat/job.hpp"

namespace hipladder::heat {

/// What one device needs to send its edge row while it computes the other rows.
struct Sender {
  int device;
  Stream stream = {};
  Event computed = {}, sent = {};
};

/// Make it while the second device is current, as memory, streams and events belong to a device.
struct SecondDevice {
  Sender first;  ///< The first device's, which was made while that was current.
  Sender second;
  Stream stream = {};
  DeviceBuffer<float> now = {}, next = {};  ///< For the plate's lower half, with ghost cells.
};

}  // namespace hipladder::heat
