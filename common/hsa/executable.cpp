#include "common/hsa/executable.hpp"

#include <utility>

#include "common/hsa/check.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::hsa {
namespace {

template <typename T>
T symbol_info(hsa_executable_symbol_t symbol, hsa_executable_symbol_info_t attribute) {
  T value{};
  HSA_CHECK(hsa_executable_symbol_get_info(symbol, attribute, &value));
  return value;
}

}  // namespace

Executable::Executable(CodeObject code, hsa_agent_t gpu) : gpu_(gpu), code_(std::move(code)) {
  hsa_profile_t profile{};
  HSA_CHECK(hsa_agent_get_info(gpu, HSA_AGENT_INFO_PROFILE, &profile));
  HSA_CHECK(hsa_code_object_reader_create_from_memory(code_.bytes.data(), code_.bytes.size(),
                                                      reader_.receiver()));
  HSA_CHECK(hsa_executable_create_alt(profile, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, nullptr,
                                      executable_.receiver()));
  HSA_CHECK(hsa_executable_load_agent_code_object(executable_.get(), gpu, reader_.get(), nullptr,
                                                  nullptr));
  // A symbol has no address until the executable is frozen.
  HSA_CHECK(hsa_executable_freeze(executable_.get(), nullptr));
}

Kernel Executable::kernel(const KernelMetadata& metadata) const {
  if (metadata.uses_dynamic_stack) {
    refuse("the kernel " + metadata.name +
           " needs a stack of unknown size. Remove recursion and calls through pointers, and "
           "compile it with -O3.");
  }
  hsa_executable_symbol_t symbol{};
  HSA_CHECK(hsa_executable_get_symbol_by_name(executable_.get(), metadata.symbol.c_str(), &gpu_,
                                              &symbol));
  return {
      metadata, symbol_info<std::uint64_t>(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT),
      symbol_info<std::uint32_t>(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE),
      symbol_info<std::uint32_t>(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE),
      symbol_info<std::uint32_t>(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE)};
}

}  // namespace hipladder::hsa
