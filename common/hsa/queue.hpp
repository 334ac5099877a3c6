#pragma once

#include <hsa/hsa.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>

#include "common/hsa/buffer.hpp"
#include "common/hsa/executable.hpp"
#include "common/hsa/kernarg.hpp"
#include "common/hsa/owned.hpp"
#include "common/hsa/runtime.hpp"

namespace hipladder::hsa {

/// A ring of AQL packets that the GPU reads, for one thread to write. Kernels run in order.
class Queue {
 public:
  explicit Queue(const Gpu& gpu);

  /// Queues a kernel, and returns without waiting for it. If the ring is full, it empties first.
  void dispatch(const Kernel& kernel, Grid grid, std::initializer_list<Argument> arguments);

  /// Returns once every kernel has ended and the host can see its writes. Throws if the queue
  /// fails.
  void wait();

  /// Aborts what is queued, so that the memory it uses can be freed. The queue is then of no use.
  void abandon() noexcept;

 private:
  struct Destroy {
    void operator()(hsa_queue_t* queue) const { hsa_queue_destroy(queue); }
  };

  void submit(const void* packet);
  void throw_if_failed() const;
  static void on_error(hsa_status_t status, hsa_queue_t* source, void* self);

  Buffer kernargs_;
  std::size_t unfinished_ = 0;  // Kernels since the last wait.
  std::atomic<hsa_status_t> error_{HSA_STATUS_SUCCESS};
  Owned<hsa_signal_t, hsa_signal_destroy> pending_;  // 1 until the awaited packet completes.
  std::unique_ptr<hsa_queue_t, Destroy> ring_;       // Last, as it uses all of the above.
};

}  // namespace hipladder::hsa
