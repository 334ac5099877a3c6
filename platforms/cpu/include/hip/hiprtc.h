// hipRTC, which compiles a kernel while the program runs. Here it runs `hipcc-cpu --genco`.
#pragma once

#include <cstddef>

#ifndef HIPLADDER_HIPCC_CPU  // hipcc-cpu gives its own path.
#define HIPLADDER_HIPCC_CPU "hipcc-cpu"
#endif

#define HIPLADDER_RTC_RESULTS(X)                        \
  X(HIPRTC_SUCCESS)                                     \
  X(HIPRTC_ERROR_OUT_OF_MEMORY)                         \
  X(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE)              \
  X(HIPRTC_ERROR_INVALID_INPUT)                         \
  X(HIPRTC_ERROR_INVALID_PROGRAM)                       \
  X(HIPRTC_ERROR_INVALID_OPTION)                        \
  X(HIPRTC_ERROR_COMPILATION)                           \
  X(HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE)             \
  X(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION) \
  X(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)   \
  X(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID)             \
  X(HIPRTC_ERROR_INTERNAL_ERROR)

enum hiprtcResult : int {
#define HIPLADDER_ENUMERATOR(name) name,
  HIPLADDER_RTC_RESULTS(HIPLADDER_ENUMERATOR)
#undef HIPLADDER_ENUMERATOR
};

using hiprtcProgram = struct _hiprtcProgram*;

namespace hipladder::cpu {
hiprtcResult compile_program(const char* compiler, hiprtcProgram program, int option_count,
                             const char* const* options);
}

const char* hiprtcGetErrorString(hiprtcResult result);
hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source, const char* name,
                                 int header_count, const char* const* headers,
                                 const char* const* header_names);
hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program);
hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression);
hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression, const char** name);
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, std::size_t* bytes);
hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log);
hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, std::size_t* bytes);
hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code);

inline hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int option_count,
                                         const char* const* options) {
  return hipladder::cpu::compile_program(HIPLADDER_HIPCC_CPU, program, option_count, options);
}
