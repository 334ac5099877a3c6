// Runs a program that may never end, or may take all the memory or disk that it can get.
#pragma once

#include <cstdint>
#include <string>

#include "platforms/cpu/hipcc-cpu/subprocess.hpp"

namespace hipladder::grade {

inline constexpr std::uint64_t mebibyte = 1 << 20;

/// For a program and all that it starts, together.
struct Caps {
  unsigned seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t output_bytes = 2 * mebibyte;
  std::uint64_t bytes_of_a_file = 32 * mebibyte;
  unsigned threads = 128;
};

struct CappedEnding {
  bool succeeded = false;
  std::string passed_cap;  ///< What it did, if it was killed for that.
};

/// The program gets no input, and only the command's environment. Any thread may call this.
/// Throws Interrupted.
CappedEnding run_capped(const hipcc::Command& command, const std::filesystem::path& folder,
                        const Caps& caps);

/// From now on, SIGINT and its kin end the programs, so that temporary files can be removed.
void catch_interruptions();

/// Whether Linux tells which processes a program has started.
bool can_watch_processes();

}  // namespace hipladder::grade
