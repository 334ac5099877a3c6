#include "common/hsa/check.hpp"

#include <fmt/format.h>

#include "platforms/host/error.hpp"

namespace hipladder::hsa {
namespace {

const char* advice_for(hsa_status_t status) {
  switch (status) {
    case HSA_STATUS_ERROR_OUT_OF_RESOURCES:
    case HSA_STATUS_ERROR_INVALID_ALLOCATION:
      return "Try a smaller input, or a device with more free memory.";
    case HSA_STATUS_ERROR_INVALID_CODE_OBJECT:
    case HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS:
      return "Compile the code object with this ROCm's own compiler, or with "
             "-mcode-object-version=4.";
    default:
      return "Check that rocminfo works, and see docs/troubleshooting.md.";
  }
}

}  // namespace

void check(hsa_status_t status, std::string_view call) {
  if (status == HSA_STATUS_SUCCESS) return;
  throw Error(ExitCode::runtime_failure,
              fmt::format("{} failed ({}). {}", call.substr(0, call.find('(')), describe(status),
                          advice_for(status)));
}

std::string describe(hsa_status_t status) {
  const char* words = nullptr;
  if (hsa_status_string(status, &words) != HSA_STATUS_SUCCESS || words == nullptr) {
    return fmt::format("HSA status {:#x}", static_cast<unsigned>(status));
  }
  std::string text = words;
  if (!text.empty() && text.back() == '.') text.pop_back();
  return text;
}

}  // namespace hipladder::hsa
