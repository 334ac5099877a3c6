#include "machine.hpp"

#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "platforms/host/limits.hpp"

namespace hipladder::cpu {

std::optional<std::uint64_t> setting(const char* variable, std::uint64_t least,
                                     std::uint64_t most) {
  const char* text = std::getenv(variable);
  if (text == nullptr || *text == '\0') return std::nullopt;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), value);
  if (error == std::errc{} && *end == '\0' && least <= value && value <= most) return value;
  std::fprintf(stderr,
               "hipladder: ignoring %s=%s: expected a whole number from %" PRIu64 " to %" PRIu64
               "\n",
               variable, text, least, most);
  return std::nullopt;
}

unsigned worker_count() {
  static const auto count = static_cast<unsigned>(
      setting("HIPLADDER_CPU_THREADS", 1, 1024).value_or(host::usable_cores()));
  return count;
}

std::chrono::milliseconds spin_timeout() {
  static const std::chrono::milliseconds timeout(
      setting("HIPLADDER_CPU_SPIN_TIMEOUT_MS", 0, UINT32_MAX).value_or(10'000));
  return timeout;
}

std::size_t memory_capacity() {
  static const std::size_t capacity = [] {
    const auto megabytes = setting("HIPLADDER_CPU_MEMORY_MB", 0, SIZE_MAX >> 21);
    if (megabytes) return *megabytes << 20;
    return host::available_memory();
  }();
  return capacity;
}

}  // namespace hipladder::cpu
