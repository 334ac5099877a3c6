#pragma once

#include <fmt/format.h>

#include "common/keys/excerpt.hpp"
#include "common/keys/output_file.hpp"
#include "common/sorting/sort_options.hpp"
#include "kernels/bitonic_sort_mpi/job.hpp"

namespace hipladder::bitonic_mpi {

/// The sample's own flags.
struct Settings : SortOptions {
  std::size_t message_bytes = std::size_t{1} << 24;
  Layout layout{};  ///< Set by `open`.

  void add_flags(CommandLine& line) {
    log2_limit = 40;  // Of all ranks together. Each has the usual limit.
    add_length_and_direction(line, "256");
    add_type_and_distribution(line);
    line.add_text("--input", "FILE", input, "Sort this .npy file; each rank reads its part");
    line.add_text("--output", "FILE", output, "Write the sorted keys to this .npy file");
    line.add_switch("--print", print, "Show each rank's keys before and after");
    line.add_number("--message-bytes", message_bytes, 1, max_message_bytes,
                    "The longest message, up to 2^30 (default: 2^24)");
  }

  void open(const Options& options) {
    if (input == "-") refuse("--input: ranks cannot share standard input; name a .npy file");
    if (output && !(is_npy_path(*output) && OutputFile::has_temporary(*output))) {
      refuse(
          "--output: only a regular file whose name ends in .npy can be written by parts, and "
          "not '" +
          printable(*output) + "'");
    }
    by_parts = true;
    SortOptions::open(options);

    // On two machines, one path may lead to two files.
    const std::string own = describe_keys(keys.count, keys.type);
    if (const std::string first = Ranks::world().gather(own)[0]; own != first) {
      refuse("its input has " + own + ", but rank 0's has " + first +
             "; give all ranks the same one");
    }
    layout = {keys.count, Ranks::world().count()};
    if (layout.share() > max_length) {
      refuse(fmt::format("a rank holds at most 2^{} keys, so {} need at least {} ranks",
                         max_log2_length, keys.count, (keys.count + max_length - 1) / max_length));
    }
    // No message need be longer than a part, and a rank that is alone sends none.
    message_bytes =
        layout.ranks > 1 ? std::min(message_bytes, layout.share() * size_of(keys.type)) : 0;
  }
};

}  // namespace hipladder::bitonic_mpi
