// No call's result is checked here, since by default MPI answers an error by ending the job.
#include "common/mpi/ranks.hpp"

#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <tuple>

#include "common/program.hpp"

namespace hipladder {
namespace {

std::optional<Ranks> the_world;

/// Started alone, MPI would still search the network and might start a daemon, all for one rank.
bool was_launched() {
  constexpr std::array marks{"PMIX_RANK", "PMI_RANK",     "PMI_PORT",
                             "PMI_FD",    "SLURM_STEPID", "OMPI_COMM_WORLD_RANK"};
  return std::any_of(marks.begin(), marks.end(),
                     [](const char* mark) { return std::getenv(mark) != nullptr; });
}

std::pair<unsigned, unsigned> place_in(MPI_Comm group) {
  int own = 0;
  int count = 0;
  MPI_Comm_rank(group, &own);
  MPI_Comm_size(group, &count);
  return {own, count};
}

std::vector<int> gather_numbers(int number, unsigned ranks) {
  std::vector<int> numbers(ranks);
  MPI_Allgather(&number, 1, MPI_INT, numbers.data(), 1, MPI_INT, MPI_COMM_WORLD);
  return numbers;
}

std::vector<std::string> gather_texts(const std::string& text, unsigned ranks) {
  const auto size = static_cast<int>(text.size());
  const std::vector<int> sizes = gather_numbers(size, ranks);
  std::vector<int> starts(ranks + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::string all(starts.back(), '\0');
  MPI_Allgatherv(text.data(), size, MPI_BYTE, all.data(), sizes.data(), starts.data(), MPI_BYTE,
                 MPI_COMM_WORLD);

  std::vector<std::string> texts(ranks);
  for (unsigned rank = 0; rank < ranks; ++rank) texts[rank] = all.substr(starts[rank], sizes[rank]);
  return texts;
}

}  // namespace

int Ranks::run_program(std::string_view name, const std::function<ExitCode()>& body) {
  const int exit_code = hipladder::run_program(name, [&] {
    Ranks& ranks = the_world.emplace();
    try {
      if (ranks.own() != 0 && std::freopen("/dev/null", "w", stdout) == nullptr) {
        throw Error(ExitCode::runtime_failure, "cannot open /dev/null");
      }
      const ExitCode code = body();
      ranks.meet();  // For a rank that has failed since the last meeting.
      return code;
    } catch (const std::exception&) {
      const Error error = ranks.share(name, caught_error());
      if (ranks.own() == 0) throw Error(error);
      return error.code();
    }
  });
  the_world.reset();  // MPI ends only once the error has been printed.
  return exit_code;
}

Ranks& Ranks::world() { return the_world.value(); }

Ranks::Ranks() : uses_mpi_(was_launched()) {
  if (!uses_mpi_) return;
  int granted = 0;  // HIP has threads of its own, but only this one calls MPI.
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  std::tie(own_, count_) = place_in(MPI_COMM_WORLD);

  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  std::tie(own_on_machine_, count_on_machine_) = place_in(machine);
  MPI_Allreduce(&own_, &machine_, 1, MPI_UNSIGNED, MPI_MIN, machine);
  MPI_Comm_free(&machine);
}

Ranks::~Ranks() {
  if (!uses_mpi_) return;
  // The launcher kills all the ranks when one exits with an error, so rank 0 must have printed.
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
}

std::vector<std::string> Ranks::meet(ExitCode state, const std::string& text) {
  is_exchanging_ = false;
  if (!uses_mpi_) return {text};
  const std::vector<int> states = gather_numbers(static_cast<int>(state), count_);
  std::vector<std::string> texts = gather_texts(text, count_);

  for (unsigned rank = 0; rank < count_; ++rank) {
    const auto code = static_cast<ExitCode>(states[rank]);
    if (code == ExitCode::passed) continue;
    const bool is_common = texts == std::vector(count_, texts[rank]);
    failure_ = Error(code, (is_common ? "" : fmt::format("rank {}: ", rank)) + texts[rank]);
    break;
  }
  return texts;
}

std::vector<std::string> Ranks::gather(const std::string& text) {
  std::vector<std::string> texts = meet(ExitCode::passed, text);
  if (failure_) throw Error(*failure_);
  return texts;
}

unsigned Ranks::count_sharing(const std::string& name) {
  const std::vector<std::string> names = gather(fmt::format("{} {}", machine_, name));
  return std::count(names.begin(), names.end(), names[own_]);
}

void Ranks::begin_exchanges() {
  meet();
  is_exchanging_ = count_ > 1;
}

void Ranks::exchange(unsigned partner, const void* outgoing, void* incoming, int bytes) const {
  constexpr int tag = 0;  // Messages between two ranks arrive in order, so they need no names.
  const auto other = static_cast<int>(partner);
  MPI_Sendrecv(outgoing, bytes, MPI_BYTE, other, tag, incoming, bytes, MPI_BYTE, other, tag,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

Error Ranks::share(std::string_view program, const Error& error) {
  if (is_exchanging_) {
    say(fmt::format("{}: rank {}: {}\n", program, own_, error.what()));
    MPI_Abort(MPI_COMM_WORLD, static_cast<int>(error.code()));
  }
  if (!failure_) meet(error.code(), error.what());
  return failure_.value_or(error);
}

}  // namespace hipladder
