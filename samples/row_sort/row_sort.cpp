#include "samples/row_sort/row_sort.hpp"

#include <algorithm>
#include <cstdint>

#include "samples/row_sort/sample.hpp"

namespace hipladder::row_sort {
namespace {

/// The device memory of the hungriest rung. Only the keys' width matters.
template <typename Key>
std::size_t device_bytes(const Options& options, RowShape shape, bool has_indices) {
  if (shape.keys() == 0) return 0;
  const std::vector<Rung<Key>> table = rungs<Key>();
  std::size_t scratch = 0;
  for (const std::size_t variant : ladder().select(options.variants)) {
    scratch =
        std::max(scratch, table[variant].scratch_bytes({shape.rows, shape.length}, has_indices));
  }
  return shape.keys() * (sizeof(Key) + (has_indices ? sizeof(Index) : 0)) + scratch;
}

}  // namespace

Ladder ladder() { return ladder_of(rungs<std::uint32_t>()); }

Report run(const Options& options, const Settings& settings) {
  const auto need_of = [&](RowShape shape, KeyType type) {
    use_hip_device(options.device);  // The vendor's scratch depends on the device.
    MemoryNeed need = RowTask::memory_need(settings, shape, type);
    const auto bytes =
        size_of(type) == 4 ? device_bytes<std::uint32_t> : device_bytes<std::uint64_t>;
    need.device_bytes = bytes(options, shape, settings.indices.has_value());
    return need;
  };
  KeyArray input =
      settings.load(options.seed, need_of, [&] { return hip_device_memory(options.device); });

  return std::visit(
      [&](const auto& no_keys_yet) {
        using Key = typename std::decay_t<decltype(no_keys_yet)>::value_type;
        return RowSort<Key>(options, RowTask(settings, std::move(input))).run();
      },
      no_keys(type_of(input.keys)));
}

}  // namespace hipladder::row_sort
