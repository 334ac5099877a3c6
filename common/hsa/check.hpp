#pragma once

#include <hsa/hsa.h>

#include <string>
#include <string_view>

/// Makes an HSA call, and throws an Error if it fails.
#define HSA_CHECK(call) ::hipladder::hsa::check((call), #call)

namespace hipladder::hsa {

/// Unless `status` is success, throws an Error with the call, the cause and what to do next.
void check(hsa_status_t status, std::string_view call);

/// The runtime's own words for `status`.
std::string describe(hsa_status_t status);

}  // namespace hipladder::hsa
