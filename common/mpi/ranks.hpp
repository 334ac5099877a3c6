#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "platforms/host/error.hpp"

namespace hipladder {

/// The processes of one MPI job, as one of them sees them. Init is its constructor and finalize is
/// its destructor. A process that no launcher started is the only rank, and never calls MPI.
///
/// The ranks *meet* in `gather` and `meet`, which all must call in the same order. A rank that has
/// failed comes to the next meeting through `share`, so that the others do not wait for ever.
class Ranks {
 public:
  /// `run_program` for every rank of a job. Only rank 0 has a standard output, and it prints the
  /// first rank's error. All return the same exit code.
  static int run_program(std::string_view name, const std::function<ExitCode()>& body);

  /// Those of the `run_program` that is running.
  static Ranks& world();

  Ranks();
  ~Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;

  [[nodiscard]] unsigned own() const { return own_; }
  [[nodiscard]] unsigned count() const { return count_; }

  /// The same, among the ranks of this machine only.
  [[nodiscard]] unsigned own_on_machine() const { return own_on_machine_; }
  [[nodiscard]] unsigned count_on_machine() const { return count_on_machine_; }

  /// Gives every rank the text of each, in the order of the ranks. Throws if any has failed.
  std::vector<std::string> gather(const std::string& text);

  /// The same for a small plain value.
  template <typename T>
  std::vector<T> gather(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> values;
    for (const std::string& bytes :
         gather(std::string(reinterpret_cast<const char*>(&value), sizeof value))) {
      std::memcpy(&values.emplace_back(), bytes.data(), sizeof value);
    }
    return values;
  }

  /// A meeting: how many ranks of this machine, this one included, give the same `name`.
  unsigned count_sharing(const std::string& name);

  /// Waits for all the ranks. Throws if any has failed.
  void meet() { gather(std::string()); }

  /// A meeting after which, until the next, pairs of ranks may `exchange`.
  void begin_exchanges();

  /// Sends `bytes` to `partner`, and receives as many from it. MPI counts them in an int.
  void exchange(unsigned partner, const void* outgoing, void* incoming, int bytes) const;

 private:
  /// Tells the others of `error` at their next meeting, and returns the one that they throw. During
  /// exchanges a partner would never get there, so it prints the error and ends the job.
  Error share(std::string_view program, const Error& error);

  std::vector<std::string> meet(ExitCode state, const std::string& text);

  bool uses_mpi_;
  bool is_exchanging_ = false;
  std::optional<Error> failure_;  // The first rank's, once a meeting has told of it.
  unsigned own_ = 0;
  unsigned count_ = 1;
  unsigned machine_ = 0;  // The lowest of its ranks.
  unsigned own_on_machine_ = 0;
  unsigned count_on_machine_ = 1;
};

}  // namespace hipladder
