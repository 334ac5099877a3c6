// Lets code that is linked into a checked program follow its kernels. The grader does.
#pragma once

#include <cstddef>

namespace hipladder::checker {

class Observer {
 public:
  /// Comes before each launch. If it returns false, the launch succeeds and runs no thread.
  virtual bool admits_launch() = 0;
  /// A load or store that the profile counts, by the thread of this rank in the running block.
  virtual void note_access(unsigned rank, std::size_t bytes) = 0;
  /// Each lane calls this.
  virtual void note_matrix_instruction() = 0;

 protected:
  ~Observer() = default;
};

inline Observer* observer = nullptr;

}  // namespace hipladder::checker
