#pragma once

#include <hsa/hsa.h>

#include <cstdint>

#include "common/hsa/code_object.hpp"
#include "common/hsa/owned.hpp"

namespace hipladder::hsa {

/// A kernel that is loaded on a GPU: what a dispatch packet has to say about it.
struct Kernel {
  KernelMetadata metadata;
  std::uint64_t object;  ///< The address of its kernel descriptor.
  std::uint32_t kernarg_bytes;
  std::uint32_t group_bytes;    ///< LDS for each workgroup.
  std::uint32_t private_bytes;  ///< Scratch for each work-item.
};

/// A code object, loaded on one GPU.
class Executable {
 public:
  Executable(CodeObject code, hsa_agent_t gpu);

  [[nodiscard]] const CodeObject& code() const { return code_; }

  /// Looks up one of `code().kernels`.
  [[nodiscard]] Kernel kernel(const KernelMetadata& metadata) const;

 private:
  hsa_agent_t gpu_;
  // Each of these must outlive the next.
  CodeObject code_;
  Owned<hsa_code_object_reader_t, hsa_code_object_reader_destroy> reader_;
  Owned<hsa_executable_t, hsa_executable_destroy> executable_;
};

}  // namespace hipladder::hsa
