// What the runtime base says about a platform, where HIP alone cannot tell it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <string>

namespace hipladder::platform {

/// The preset's name.
std::string name();

/// Whether device memory is the host's own.
bool runs_on_host();

/// Such as gfx90a or sm_90.
std::string architecture_of(const hipDeviceProp_t& device);

/// The same for one GPU in every process of a machine, whichever GPUs each of them may see.
std::string identity_of(int device);

unsigned wave_size_of(const hipDeviceProp_t& device);

/// True only if it is certain before any launch that this program has no code for `architecture`.
bool lacks_code_for(const std::string& architecture);

/// Names the program's architectures, the device's, and the flag that reconciles them.
std::string rebuild_advice(const std::string& architecture);

std::string no_device_advice();

}  // namespace hipladder::platform
