#include "samples/bitonic_sort/bitonic_sort.hpp"

#include <algorithm>
#include <cstdint>

#include "common/error.hpp"
#include "samples/bitonic_sort/sample.hpp"

namespace hipladder::bitonic {
namespace {

/// The memory of the hungriest rung. Only the keys' width matters.
template <typename Key>
void add_rungs_memory(const Options& options, bool traces, std::size_t length, MemoryNeed& need) {
  const std::vector<Rung<Key>> table = rungs<Key>();
  for (const std::size_t variant : ladder().select(options.variants)) {
    const std::size_t keys = table[variant].job_length(length);
    need.device_bytes =
        std::max(need.device_bytes, keys * sizeof(Key) + table[variant].scratch_bytes(keys));
  }
  if (traces) need.host_bytes += 2 * network::padded_length(length) * sizeof(Key);
}

void require_traceable_rung(const Options& options) {
  const auto table = rungs<std::uint32_t>();
  std::string traceable;
  for (const auto& rung : table) {
    if (rung.form == Form::alternating) traceable += " " + std::string(rung.variant.name);
  }
  for (const std::size_t variant : ladder().select(options.variants)) {
    if (table[variant].form == Form::alternating) return;
  }
  throw Error(ExitCode::bad_input, "--trace needs a variant with a launch per pass:" + traceable);
}

}  // namespace

Ladder ladder() { return ladder_of(rungs<std::uint32_t>()); }

Report run(const Options& options, const Settings& settings) {
  if (settings.trace) require_traceable_rung(options);

  const auto admit = [&](std::size_t length, KeyType type, const auto& /*shape*/) {
    const DeviceMemory memory = hip_device_memory(options.device);
    MemoryNeed need = SortTask::memory_need(settings.sort, length, type);
    const auto add =
        size_of(type) == 4 ? add_rungs_memory<std::uint32_t> : add_rungs_memory<std::uint64_t>;
    add(options, settings.trace, length, need);
    require_memory(need, memory);
  };
  KeyArray input = settings.sort_options().load(options.seed, admit);

  return std::visit(
      [&](const auto& no_keys_yet) {
        using Key = typename std::decay_t<decltype(no_keys_yet)>::value_type;
        return BitonicSort<Key>(options, settings, std::move(input)).run();
      },
      no_keys(type_of(input.keys)));
}

}  // namespace hipladder::bitonic
