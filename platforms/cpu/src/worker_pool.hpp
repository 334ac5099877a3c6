#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace hipladder::cpu {

/// OS threads that help one caller at a time with a job. They last as long as the process.
class WorkerPool {
 public:
  /// Receives the number of the worker that runs it, which is 0 for the caller.
  using Job = std::function<void(unsigned worker)>;

  explicit WorkerPool(unsigned workers) : workers_(workers) {}
  ~WorkerPool() = delete;

  /// Runs `job` on the caller and on up to `workers - 1` helpers. A helper that the OS has not
  /// woken by the time the caller is done is not waited for, so any one call must be able to do it
  /// all.
  void run(unsigned workers, const Job& job);

 private:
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

  void start_helpers();
  [[noreturn]] void help();

  const unsigned workers_;
  bool helpers_started_ = false;
  std::atomic<unsigned> last_helper_{0};
  const Job* job_ = nullptr;
  std::atomic<unsigned> open_seats_{0};
  std::atomic<unsigned> finished_seats_{0};
  Signal seat_opened_;
  Signal seat_finished_;
};

}  // namespace hipladder::cpu
