// The sample's own flags, which choose the kernel: the built-in one, or a user's.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "common/hsa/code_object.hpp"
#include "common/keys/input_file.hpp"
#include "common/program.hpp"
#include "common/sorting/sort_options.hpp"
#include "platforms/host/overwriting.hpp"

namespace hipladder::bitonic_hsa {

inline constexpr const char* kernel_signature =
    "__global__ void stage_pass(Key* keys, size_t comparators, unsigned stage, unsigned pass, "
    "bool increasing)";

/// The build generates this from kernels/bitonic_sort_hsa/stage_pass.hip.
std::map<std::string_view, std::string_view> built_in_code_objects();

/// A template's instance for `type` comes ahead of a plain function.
inline const hsa::KernelMetadata* find_kernel(const hsa::CodeObject& code, const std::string& name,
                                              KeyType type) {
  constexpr std::array cpp_names{"unsigned int", "int", "float", "unsigned long", "long", "double"};
  const std::string instance = fmt::format("{}<{}>", name, cpp_names[static_cast<int>(type)]);
  for (const std::string& wanted : {instance, name}) {
    for (const hsa::KernelMetadata& kernel : code.kernels) {
      if (kernel.is_called(wanted)) return &kernel;
    }
  }
  return nullptr;
}

inline void require_signature(const hsa::KernelMetadata& kernel) {
  const std::vector<std::size_t> expected{8, 8, 4, 4, 1};
  std::vector<std::size_t> sizes;
  sizes.reserve(kernel.parameters.size());
  for (const hsa::Parameter& parameter : kernel.parameters) sizes.push_back(parameter.size);
  if (sizes == expected && kernel.parameters[0].kind == "global_buffer") return;
  refuse(
      fmt::format("the kernel {} has the wrong parameters (their bytes: {}). Declare it as\n"
                  "  {}",
                  kernel.name, fmt::join(sizes, ", "), kernel_signature));
}

struct Settings : SortOptions {
  std::optional<std::string> code_object;
  std::optional<std::string> kernel;
  /// Set by `open`: the user's, or else a built-in one for each target of the build.
  std::vector<hsa::CodeObject> code;

  void add_flags(CommandLine& line) {
    SortOptions::add_flags(line);
    line.add_text("--code-object", "FILE", code_object, "Load this in place of the built-in code");
    line.add_text("--kernel", "NAME", kernel,
                  "The kernel to launch (default: stage_pass, or the only one)");
  }

  void open(const Options& options) {
    if (code_object) {
      if (output) refuse_to_overwrite(*code_object, "--output", *output);
      constexpr std::size_t most_bytes = std::size_t{256} << 20;  // Ends a read of /dev/zero.
      InputFile file(*code_object);
      code.emplace_back(file.name(), file.read(most_bytes));
    } else {
      code = hsa::read_embedded(built_in_code_objects());
    }
    SortOptions::open(options);
    static_cast<void>(kernel_in(code.front()));  // Refuses a wrong kernel, even with no device.
  }

  /// Refuses an `object` that lacks the kernel, with the parameters of the signature.
  [[nodiscard]] const hsa::KernelMetadata& kernel_in(const hsa::CodeObject& object) const {
    const std::string name = kernel.value_or("stage_pass");
    const hsa::KernelMetadata* found = find_kernel(object, name, keys.type);
    // A template's lone instance is not taken, since it may be for keys of another width.
    if (found == nullptr && !kernel && object.kernels.size() == 1 &&
        object.kernels[0].name.find('<') == std::string::npos) {
      found = object.kernels.data();
    }
    if (found == nullptr) {
      std::string names;
      for (const hsa::KernelMetadata& other : object.kernels) names += "\n  " + other.name;
      refuse(fmt::format("--kernel: {} has no kernel '{}' for {} keys. It has{}", object.origin,
                         name, name_of(keys.type), names.empty() ? " none at all" : names));
    }
    require_signature(*found);
    return *found;
  }
};

}  // namespace hipladder::bitonic_hsa
