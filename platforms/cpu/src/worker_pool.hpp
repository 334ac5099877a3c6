#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace hipladder::cpu {

/// OS threads that help one caller at a time with a job. They last as long as the process.
class WorkerPool {
 public:
  using Job = std::function<void()>;

  /// The one pool of the process.
  static WorkerPool& shared();
  ~WorkerPool() = delete;

  /// A caller holds this for as long as it uses the pool.
  std::mutex in_use;

  /// Runs `job` on the caller and on up to `workers - 1` helpers. A helper that the OS has not
  /// woken by the time the caller is done is not waited for, so any one call must be able to do it
  /// all.
  void run(unsigned workers, const Job& job);

  [[nodiscard]] unsigned helpers() const { return workers_ - 1; }

 private:
  WorkerPool() = default;

  /// Waits by spinning briefly, because launches come in bursts, and then by sleeping.
  class Signal {
   public:
    template <typename Condition>
    void wait_until(Condition holds);
    void wake(unsigned threads);

   private:
    std::mutex mutex_;
    std::condition_variable woken_;
    std::atomic<unsigned> sleepers_{0};
  };

  void grow_to(unsigned workers);
  [[noreturn]] void help();

  unsigned workers_ = 1;
  bool is_at_limit_ = false;
  const Job* job_ = nullptr;
  std::atomic<unsigned> open_seats_{0};
  std::atomic<unsigned> finished_seats_{0};
  Signal seat_opened_;
  Signal seat_finished_;
};

}  // namespace hipladder::cpu
