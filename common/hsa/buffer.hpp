#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstddef>
#include <memory>

namespace hipladder::hsa {

/// Bytes from a memory pool, which one GPU may read and write. They start on a page, unwritten.
class Buffer {
 public:
  Buffer() = default;
  Buffer(hsa_amd_memory_pool_t pool, hsa_agent_t gpu, std::size_t size);

  [[nodiscard]] std::byte* data() const { return data_.get(); }
  template <typename T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(data());
  }
  [[nodiscard]] std::size_t size() const { return size_; }

  // These block, and know nothing of any queue: no kernel or copy may be using the buffer.
  void upload(const void* from, std::size_t bytes, std::size_t offset = 0);
  void download(void* to, std::size_t bytes) const;
  /// Sets every bit of its whole 32-bit words, so that a rung cannot pass on what another left.
  void spoil();

 private:
  struct Free {
    void operator()(std::byte* memory) const { hsa_amd_memory_pool_free(memory); }
  };

  std::unique_ptr<std::byte, Free> data_;
  std::size_t size_ = 0;
};

}  // namespace hipladder::hsa
