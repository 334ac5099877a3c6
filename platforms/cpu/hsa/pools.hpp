#pragma once

#include "agents.hpp"

namespace hipladder::cpu::hsa {

struct Pool {
  const Agent* owner;
  std::uint32_t flags;  ///< Such as fine-grained. None for a GPU's LDS.

  [[nodiscard]] bool is_hosts() const { return owner->device == nullptr; }
  [[nodiscard]] std::size_t bytes() const;
};

/// A region is a pool by its older name. Throws a Refusal if there is none.
const Pool& pool_of(std::uint64_t handle, int if_missing);

}  // namespace hipladder::cpu::hsa
