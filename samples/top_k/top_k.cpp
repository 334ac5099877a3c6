#include "samples/top_k/top_k.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "common/error.hpp"
#include "samples/top_k/sample.hpp"

namespace hipladder::selection {
namespace {

constexpr std::size_t default_k = 8;

/// The device memory of the hungriest rung. Only the keys' width matters.
template <typename Key>
std::size_t device_bytes(const Options& options, RowShape shape, std::size_t k) {
  const std::size_t arrays =
      shape.keys() * sizeof(Key) + shape.rows * k * (sizeof(Key) + sizeof(Index));
  if (shape.rows == 0 || k == 0) return arrays;
  const std::vector<Rung<Key>> table = rungs<Key>();
  std::size_t scratch = 0;
  for (const std::size_t variant : ladder().select(options.variants)) {
    scratch = std::max(scratch, table[variant].scratch_bytes({shape.rows, shape.length}, k));
  }
  return arrays + scratch;
}

}  // namespace

void Settings::add_flags(CommandLine& line) {
  rows.add_flags(line);
  line.add_number(
      "-k", k, 0, max_length,
      "The keys to keep of each row: the largest, or with -s inc the smallest (default: 8)");
}

std::size_t Settings::k_for(std::size_t length) const {
  if (k && *k > length) {
    throw Error(ExitCode::bad_input, "-k " + std::to_string(*k) + " is more than the " +
                                         std::to_string(length) + " keys of a row");
  }
  return k.value_or(std::min(default_k, length));
}

Ladder ladder() { return ladder_of(rungs<std::uint32_t>()); }

Report run(const Options& options, const Settings& settings) {
  const auto need_of = [&](RowShape shape, KeyType type) {
    const std::size_t k = settings.k_for(shape.length);
    use_hip_device(options.device);  // The vendor's scratch depends on the device.
    MemoryNeed need = RowTask::memory_need(settings.rows, shape, type, k);
    const auto bytes =
        size_of(type) == 4 ? device_bytes<std::uint32_t> : device_bytes<std::uint64_t>;
    need.device_bytes = bytes(options, shape, k);
    return need;
  };
  KeyArray input =
      settings.rows.load(options.seed, need_of, [&] { return hip_device_memory(options.device); });
  const std::size_t k = settings.k_for(input.shape[1]);

  return std::visit(
      [&](const auto& no_keys_yet) {
        using Key = typename std::decay_t<decltype(no_keys_yet)>::value_type;
        return TopK<Key>(options, RowTask(settings.rows, std::move(input), k)).run();
      },
      no_keys(type_of(input.keys)));
}

}  // namespace hipladder::selection
