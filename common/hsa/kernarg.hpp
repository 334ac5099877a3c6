// The kernarg block: a kernel's arguments, laid out as its metadata says.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "common/hsa/code_object.hpp"

namespace hipladder::hsa {

/// A launch in one dimension. Where HIP counts blocks, HSA counts work-items.
struct Grid {
  std::uint32_t work_items;  ///< A multiple of `workgroup`, as kernels compiled from HIP assume.
  std::uint16_t workgroup;
};

struct Argument {
  const void* value;
  std::size_t size;
};

/// Whether `kernel` asks for the buffer behind printf, assert and malloc, which only HIP's runtime
/// serves. A compiler also asks for it whenever it cannot prove that it goes unused.
bool may_call_host(const KernelMetadata& kernel);

/// Writes `arguments` and the hidden ones into `block`, which is zeroed and large enough.
void write_kernarg(std::byte* block, const KernelMetadata& kernel, Grid grid,
                   std::initializer_list<Argument> arguments);

}  // namespace hipladder::hsa
