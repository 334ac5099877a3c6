#include "platforms/describe.hpp"

#include <sstream>

namespace hipladder::platform {
namespace {

/// With commas between, as the build was given them.
constexpr const char* built_for = HIPLADDER_ARCHITECTURES;

[[maybe_unused]] std::string mismatch(const std::string& architecture, const std::string& flag) {
  return "This program was built for " + std::string(built_for) + ", and the device is " +
         architecture + ". Configure it again with " + flag + ".";
}

}  // namespace

std::string name() { return HIPLADDER_PLATFORM; }

#if defined(HIPLADDER_ON_AMD)

namespace {

/// gfx90a:sramecc+:xnack- is a gfx90a.
std::string without_features(const std::string& target) {
  return target.substr(0, target.find(':'));
}

}  // namespace

bool runs_on_host() { return false; }

std::string architecture_of(const hipDeviceProp_t& device) {
  return without_features(device.gcnArchName);
}

std::string identity_of(int device) {
  char address[64] = "";
  static_cast<void>(hipDeviceGetPCIBusId(address, sizeof address, device));
  return address;
}

unsigned wave_size_of(const hipDeviceProp_t& device) { return device.warpSize; }

// Asked ahead of the first launch, because some ROCm releases abort there and return no error.
bool lacks_code_for(const std::string& architecture) {
  std::istringstream targets(built_for);
  for (std::string target; std::getline(targets, target, ',');) {
    const bool names_one_gpu =
        target.rfind("gfx", 0) == 0 && target.find("generic") == std::string::npos;
    if (!names_one_gpu || without_features(target) == architecture) return false;
  }
  return true;
}

std::string rebuild_advice(const std::string& architecture) {
  return mismatch(architecture, "-DGPU_TARGETS=" + architecture);
}

std::string no_device_advice() {
  return "This build needs an AMD GPU, and access to /dev/kfd (the render group). Check "
         "HIP_VISIBLE_DEVICES too. With no GPU, use the cpu preset.";
}

#elif defined(HIPLADDER_ON_NVIDIA)

bool runs_on_host() { return false; }

std::string architecture_of(const hipDeviceProp_t& device) {
  return "sm_" + std::to_string(10 * device.major + device.minor);
}

std::string identity_of(int device) {
  hipDeviceProp_t properties{};
  static_cast<void>(hipGetDeviceProperties(&properties, device));
  return {properties.uuid.bytes, sizeof properties.uuid.bytes};
}

unsigned wave_size_of(const hipDeviceProp_t& device) { return device.warpSize; }

// The driver may yet compile the program's PTX, and a launch says so if it cannot.
bool lacks_code_for(const std::string& /*architecture*/) { return false; }

std::string rebuild_advice(const std::string& architecture) {
  return mismatch(architecture, "-DCMAKE_CUDA_ARCHITECTURES=" + architecture.substr(3));
}

std::string no_device_advice() {
  return "This build needs an NVIDIA GPU, and a driver as new as its CUDA. Check "
         "CUDA_VISIBLE_DEVICES too. With no GPU, use the cpu preset.";
}

#else

bool runs_on_host() { return true; }

std::string architecture_of(const hipDeviceProp_t& /*device*/) { return built_for; }

std::string identity_of(int device) {
  hipDeviceProp_t properties{};
  static_cast<void>(hipGetDeviceProperties(&properties, device));
  return properties.name;
}

unsigned wave_size_of([[maybe_unused]] const hipDeviceProp_t& device) {
#if defined(HIPLADDER_CPU_RUNTIME)
  return device.warpSize;
#else
  return 64;  // What kernels see on HIP-CPU, whatever its properties say.
#endif
}

bool lacks_code_for(const std::string& /*architecture*/) { return false; }

std::string rebuild_advice(const std::string& /*architecture*/) { return "Build it again."; }

std::string no_device_advice() { return "Unset HIP_VISIBLE_DEVICES, or set it to 0, 1 or 0,1."; }

#endif

}  // namespace hipladder::platform
