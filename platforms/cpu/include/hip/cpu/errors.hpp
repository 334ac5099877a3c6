#pragma once

#define HIPLADDER_ERRORS(X)                                                                    \
  X(hipSuccess, 0, "no error")                                                                 \
  X(hipErrorInvalidValue, 1, "invalid argument")                                               \
  X(hipErrorOutOfMemory, 2, "out of memory")                                                   \
  X(hipErrorNotInitialized, 3, "the runtime is not initialised")                               \
  X(hipErrorDeinitialized, 4, "the runtime has shut down")                                     \
  X(hipErrorProfilerDisabled, 5, "the profiler is off")                                        \
  X(hipErrorProfilerNotInitialized, 6, "the profiler is not initialised")                      \
  X(hipErrorProfilerAlreadyStarted, 7, "the profiler is running already")                      \
  X(hipErrorProfilerAlreadyStopped, 8, "the profiler is not running")                          \
  X(hipErrorInvalidConfiguration, 9, "the grid or block is empty or too large")                \
  X(hipErrorInvalidPitchValue, 12, "a row is longer than its pitch")                           \
  X(hipErrorInvalidSymbol, 13, "not a device variable")                                        \
  X(hipErrorInvalidDevicePointer, 17, "not a device pointer")                                  \
  X(hipErrorInvalidMemcpyDirection, 21, "not a direction of copy")                             \
  X(hipErrorInsufficientDriver, 35, "the driver is too old")                                   \
  X(hipErrorMissingConfiguration, 52, "the launch has no grid and block")                      \
  X(hipErrorPriorLaunchFailure, 53, "an earlier launch failed")                                \
  X(hipErrorInvalidDeviceFunction, 98, "not a kernel")                                         \
  X(hipErrorNoDevice, 100, "no device is visible")                                             \
  X(hipErrorInvalidDevice, 101, "no device has that number")                                   \
  X(hipErrorInvalidImage, 200, "not a valid code object")                                      \
  X(hipErrorInvalidContext, 201, "not a valid context")                                        \
  X(hipErrorContextAlreadyCurrent, 202, "the context is the current one already")              \
  X(hipErrorMapFailed, 205, "the resource could not be mapped")                                \
  X(hipErrorUnmapFailed, 206, "the resource could not be unmapped")                            \
  X(hipErrorArrayIsMapped, 207, "the array is still mapped")                                   \
  X(hipErrorAlreadyMapped, 208, "the resource is mapped already")                              \
  X(hipErrorNoBinaryForGpu, 209, "the program has no code for this device")                    \
  X(hipErrorAlreadyAcquired, 210, "the resource is held already")                              \
  X(hipErrorNotMapped, 211, "the resource is not mapped")                                      \
  X(hipErrorNotMappedAsArray, 212, "the resource's mapping is not an array")                   \
  X(hipErrorNotMappedAsPointer, 213, "the resource's mapping is not a pointer")                \
  X(hipErrorECCNotCorrectable, 214, "memory has a fault that ECC cannot correct")              \
  X(hipErrorUnsupportedLimit, 215, "the device has no such limit")                             \
  X(hipErrorContextAlreadyInUse, 216, "another thread has the context")                        \
  X(hipErrorPeerAccessUnsupported, 217, "the devices cannot reach each other's memory")        \
  X(hipErrorInvalidKernelFile, 218, "the kernel's file is not valid")                          \
  X(hipErrorInvalidGraphicsContext, 219, "not a valid graphics context")                       \
  X(hipErrorInvalidSource, 300, "the kernel's source is not valid")                            \
  X(hipErrorFileNotFound, 301, "no such file")                                                 \
  X(hipErrorSharedObjectSymbolNotFound, 302, "a shared object lacks a symbol")                 \
  X(hipErrorSharedObjectInitFailed, 303, "a shared object could not be initialised")           \
  X(hipErrorOperatingSystem, 304, "a call to the operating system failed")                     \
  X(hipErrorInvalidHandle, 400, "the stream or event cannot be used")                          \
  X(hipErrorIllegalState, 401, "the stream is not in a state for that")                        \
  X(hipErrorNotFound, 500, "nothing has that name")                                            \
  X(hipErrorNotReady, 600, "the work has not finished")                                        \
  X(hipErrorIllegalAddress, 700, "a kernel used an illegal address")                           \
  X(hipErrorLaunchOutOfResources, 701, "the launch ran out of resources")                      \
  X(hipErrorLaunchTimeOut, 702, "a kernel kept polling memory that nothing changed")           \
  X(hipErrorPeerAccessAlreadyEnabled, 704, "access to the peer is on already")                 \
  X(hipErrorPeerAccessNotEnabled, 705, "access to the peer is off")                            \
  X(hipErrorSetOnActiveProcess, 708, "that must be set before the device is used")             \
  X(hipErrorContextIsDestroyed, 709, "the stream has been destroyed")                          \
  X(hipErrorAssert, 710, "an assertion failed in a kernel")                                    \
  X(hipErrorHostMemoryAlreadyRegistered, 712, "the memory is registered already")              \
  X(hipErrorHostMemoryNotRegistered, 713, "the memory is not registered")                      \
  X(hipErrorLaunchFailure, 719, "a kernel could not run to its end")                           \
  X(hipErrorCooperativeLaunchTooLarge, 720, "the device cannot hold all the blocks at once")   \
  X(hipErrorNotSupported, 801, "the operation is not supported")                               \
  X(hipErrorStreamCaptureUnsupported, 900, "that is not allowed while a stream is captured")   \
  X(hipErrorStreamCaptureInvalidated, 901, "an earlier error has spoilt the capture")          \
  X(hipErrorStreamCaptureMerge, 902, "that would merge two captures")                          \
  X(hipErrorStreamCaptureUnmatched, 903, "the capture began in another stream")                \
  X(hipErrorStreamCaptureUnjoined, 904, "a stream has not rejoined the capture")               \
  X(hipErrorStreamCaptureIsolation, 905, "that would wait for work outside the capture")       \
  X(hipErrorStreamCaptureImplicit, 906, "that would wait for a stream that is being captured") \
  X(hipErrorCapturedEvent, 907, "the event was recorded during a capture")                     \
  X(hipErrorStreamCaptureWrongThread, 908, "the capture began in another thread")              \
  X(hipErrorGraphExecUpdateFailure, 910, "the graph has changed too much to be updated")       \
  X(hipErrorInvalidChannelDescriptor, 911, "not a valid channel descriptor")                   \
  X(hipErrorInvalidTexture, 912, "not a valid texture")                                        \
  X(hipErrorUnknown, 999, "unknown error")                                                     \
  X(hipErrorRuntimeMemory, 1052, "a memory call failed inside the runtime")                    \
  X(hipErrorRuntimeOther, 1053, "a call failed inside the runtime")                            \
  X(hipErrorTbd, 1054, "the end of the list of errors")

enum hipError_t : int {
#define HIPLADDER_ENUMERATOR(name, value, text) name = (value),
  HIPLADDER_ERRORS(HIPLADDER_ENUMERATOR)
#undef HIPLADDER_ENUMERATOR
      hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorMapBufferObjectFailed = hipErrorMapFailed,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
};

hipError_t hipGetLastError();
hipError_t hipPeekAtLastError();
const char* hipGetErrorName(hipError_t error);
const char* hipGetErrorString(hipError_t error);

namespace hipladder::cpu {

/// Makes `error` the calling thread's last error, unless it is hipSuccess, and returns it.
hipError_t record(hipError_t error);

}  // namespace hipladder::cpu
