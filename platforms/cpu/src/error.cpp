#include <hip/hip_runtime_api.h>

#include <utility>

namespace {

thread_local hipError_t last_error = hipSuccess;

struct Description {
  hipError_t error;
  const char* name;
  const char* text;
};

#define DESCRIBE(error, text) \
  { error, #error, text }

constexpr Description unknown = DESCRIBE(hipErrorUnknown, "unknown error");
constexpr Description descriptions[] = {
    DESCRIBE(hipSuccess, "no error"),
    DESCRIBE(hipErrorInvalidValue, "invalid argument"),
    DESCRIBE(hipErrorOutOfMemory, "out of memory"),
    DESCRIBE(hipErrorNotInitialized, "the runtime is not initialised"),
    DESCRIBE(hipErrorInvalidConfiguration, "the grid or block is empty or too large"),
    DESCRIBE(hipErrorInvalidSymbol, "not a device variable"),
    DESCRIBE(hipErrorInvalidDevicePointer, "not a device pointer"),
    DESCRIBE(hipErrorInvalidMemcpyDirection, "not a direction of copy"),
    DESCRIBE(hipErrorInsufficientDriver, "the driver is too old"),
    DESCRIBE(hipErrorInvalidDeviceFunction, "not a kernel"),
    DESCRIBE(hipErrorNoDevice, "no device is visible"),
    DESCRIBE(hipErrorInvalidDevice, "no device has that number"),
    DESCRIBE(hipErrorNoBinaryForGpu, "the program has no code for this device"),
    DESCRIBE(hipErrorInvalidHandle, "the stream or event cannot be used"),
    DESCRIBE(hipErrorNotReady, "the work has not finished"),
    DESCRIBE(hipErrorIllegalAddress, "a kernel used an illegal address"),
    DESCRIBE(hipErrorLaunchOutOfResources, "the launch ran out of resources"),
    DESCRIBE(hipErrorLaunchTimeOut, "a kernel kept polling memory that nothing changed"),
    DESCRIBE(hipErrorLaunchFailure, "a kernel could not run to its end"),
    DESCRIBE(hipErrorNotSupported, "the operation is not supported"),
};

#undef DESCRIBE

const Description& describe(hipError_t error) {
  for (const Description& description : descriptions) {
    if (description.error == error) return description;
  }
  return unknown;
}

}  // namespace

hipError_t hipladder::cpu::record(hipError_t error) {
  if (error != hipSuccess) last_error = error;
  return error;
}

hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }
hipError_t hipPeekAtLastError() { return last_error; }
const char* hipGetErrorName(hipError_t error) { return describe(error).name; }
const char* hipGetErrorString(hipError_t error) { return describe(error).text; }
