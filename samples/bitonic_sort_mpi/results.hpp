// What the ranks print and write together. They meet in each of these functions.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/keys/npy_header.hpp"
#include "common/sorting/results.hpp"
#include "samples/bitonic_sort_mpi/settings.hpp"

namespace hipladder::bitonic_mpi {

inline std::string list_parts(const char* label, const Keys& part) {
  Ranks& ranks = Ranks::world();
  const std::string own = fmt::format("rank {} {} {}\n", ranks.own(), label, list_keys(part));
  return fmt::to_string(fmt::join(ranks.gather(own), ""));
}

inline std::string describe_ranks(const Report& report, Layout layout) {
  const std::vector<unsigned> devices = Ranks::world().gather(report.device.index);
  std::string text = fmt::format("{:>4} {:>6} {:>11}  bytes sent by", "rank", "device", "keys");
  for (const Measurement& row : report.variants) text += fmt::format(" {:>12}", row.name);
  for (unsigned rank = 0; rank < layout.ranks; ++rank) {
    text += fmt::format("\n{:>4} {:>6} {:>11}{:15}", rank, devices[rank],
                        layout.part_of(rank).count, "");
    for (const Measurement& row : report.variants)
      text += fmt::format(" {:>12}", row.bytes_sent[rank]);
  }
  return text + "\n\n";
}

/// Rank 0 makes a temporary file, all fill in their parts, and only then does rank 0 rename it.
inline void write_parts(const std::string& path, const Settings& settings, const Keys& part) {
  Ranks& ranks = Ranks::world();
  const std::string header = npy::header_bytes(type_of(part), settings.keys.shape);
  std::optional<OutputFile> file;
  if (ranks.own() == 0) file.emplace(path).write(header);
  const std::string temporary = ranks.gather(file ? file->temporary() : std::string())[0];

  const std::size_t offset = settings.layout.part_of(ranks.own()).first * size_of(type_of(part));
  OutputFile::write_part(path, temporary, header.size() + offset, raw_bytes(part));
  ranks.meet();
  if (file) file->commit();
}

}  // namespace hipladder::bitonic_mpi
