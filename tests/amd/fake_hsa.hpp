// Stands in for the HSA runtime, with a packet processor that is as awkward as HSA allows: it moves
// the read index past a packet long before it runs it, and wakes a waiter for no reason. It has no
// thread, and makes progress only when the host polls or waits.
#pragma once

#include <hsa/hsa.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace hipladder::hsa {

/// Serves every HSA call for as long as it lives.
struct FakeHsa {
  FakeHsa();
  ~FakeHsa();
  FakeHsa(const FakeHsa&) = delete;
  FakeHsa& operator=(const FakeHsa&) = delete;

  static constexpr std::uint64_t kernel_object = 0x4000;
  static constexpr std::uint32_t kernarg_bytes = 288;
  static constexpr std::uint32_t group_bytes = 128;
  static constexpr std::uint32_t private_bytes = 24;

  // What a test sets.
  std::vector<std::string> gpu_isas;
  std::function<void(const hsa_kernel_dispatch_packet_t&)> run_kernel = [](const auto&) {};
  std::string failing_call;
  std::optional<std::uint64_t> failing_packet;  ///< The queue stops with an error at this one.
  bool read_index_lags = false;                 ///< It then moves by one for each poll.

  // What a test reads.
  std::vector<std::string> alive;     ///< In the order of creation.
  std::vector<std::string> released;  ///< In the order of release.
  std::vector<std::uint16_t> headers;
  std::string symbol;
};

}  // namespace hipladder::hsa
