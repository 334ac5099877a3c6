#pragma once

#include <hip/hip_runtime_api.h>

#include <string_view>

/// Makes a HIP call, and throws an Error if it fails.
#define HIP_CHECK(call) ::hipladder::check((call), #call)

namespace hipladder {

/// Unless `status` is hipSuccess, throws an Error with the call, the cause and what to do next.
void check(hipError_t status, std::string_view call);

}  // namespace hipladder
