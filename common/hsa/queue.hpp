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
#include "common/hsa/runtime.hpp"
#include "common/hsa/signals.hpp"

namespace hipladder::hsa {

/// A ring of AQL packets that the GPU reads, for one thread to write. Kernels run in order.
class Queue {
 public:
  explicit Queue(const Gpu& gpu);

  /// Queues a kernel, and returns without waiting for it. If the ring is full, it empties first.
  /// `completion`, unless it is no_signal, drops by 1 once every agent can see the kernel's writes.
  void dispatch(const Kernel& kernel, Grid grid, std::initializer_list<Argument> arguments,
                hsa_signal_t completion);

  /// Queues a barrier packet, which holds back all later packets until `dependency` is 0.
  void barrier(hsa_signal_t dependency);

  /// Returns once every kernel has ended and the host can see its writes. Throws if the queue
  /// fails.
  void wait();

  /// Aborts what is queued, so that the memory it uses can be freed. The queue is then of no use.
  void abandon() noexcept;

 private:
  struct Destroy {
    void operator()(hsa_queue_t* queue) const { hsa_queue_destroy(queue); }
  };

  std::size_t make_room();
  void submit(const void* packet);
  void throw_if_failed() const;
  static void on_error(hsa_status_t status, hsa_queue_t* source, void* self);

  Buffer kernargs_;
  std::size_t unfinished_ = 0;  // Packets since the last wait.
  std::atomic<hsa_status_t> error_{HSA_STATUS_SUCCESS};
  Signal pending_;                              // 1 until the awaited packet completes.
  std::unique_ptr<hsa_queue_t, Destroy> ring_;  // Last, as it uses all of the above.
};

}  // namespace hipladder::hsa
