#include "common/hsa/kernarg.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace hipladder::hsa {
namespace {

/// In version 4 a kernel reads blockDim and gridDim from its dispatch packet. From version 5 on it
/// reads them from these, so a launcher that leaves them zero has every block do the first's work.
std::uint64_t hidden_value(std::string_view kind, Grid grid) {
  if (kind == "hidden_block_count_x") return grid.work_items / grid.workgroup;
  if (kind == "hidden_group_size_x") return grid.workgroup;
  const bool is_one = kind == "hidden_block_count_y" || kind == "hidden_block_count_z" ||
                      kind == "hidden_group_size_y" || kind == "hidden_group_size_z" ||
                      kind == "hidden_grid_dims";
  return is_one ? 1 : 0;  // No partial workgroup, no global offset and no dynamic LDS.
}

}  // namespace

bool may_call_host(const KernelMetadata& kernel) {
  return std::any_of(
      kernel.hidden_parameters.begin(), kernel.hidden_parameters.end(), [](const Parameter& field) {
        return field.kind == "hidden_hostcall_buffer" || field.kind == "hidden_printf_buffer";
      });
}

void write_kernarg(std::byte* block, const KernelMetadata& kernel, Grid grid,
                   std::initializer_list<Argument> arguments) {
  if (!std::equal(
          arguments.begin(), arguments.end(), kernel.parameters.begin(), kernel.parameters.end(),
          [](Argument argument, const Parameter& field) { return argument.size == field.size; })) {
    throw std::invalid_argument("the arguments do not match the parameters of " + kernel.name);
  }
  const Argument* argument = arguments.begin();
  for (const Parameter& field : kernel.parameters) {
    std::memcpy(block + field.offset, (argument++)->value, field.size);
  }
  for (const Parameter& field : kernel.hidden_parameters) {
    const std::uint64_t value = hidden_value(field.kind, grid);  // Little-endian, as the GPU is.
    std::memcpy(block + field.offset, &value, std::min(field.size, sizeof(value)));
  }
}

}  // namespace hipladder::hsa
