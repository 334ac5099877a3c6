// Times each candidate tile at each length, to fill in hipladder/detail/tile_table.hpp for a GPU.
#include <fmt/format.h>

#include <hipladder/sort.hpp>

#include "bench/workspace.hpp"
#include "common/command_line.hpp"
#include "common/hip/devices.hpp"
#include "common/program.hpp"
#include "platforms/describe.hpp"
#include "verify/distributions.hpp"

namespace hipladder::bench {
namespace {

using Key = std::uint32_t;

template <unsigned TileBits, unsigned SlotBits>
Peer<Key> with_tile(Buffers<Key> b, Rows rows) {
  using namespace detail;
  using Tiling = TilingOf<Item<Key, NoValue>, sizeof(Key), TileBits, SlotBits>;
  return {fmt::format("{} x {}", Tiling::threads, Tiling::slots), [=] {
            const Columns<Key, NoValue> memory{b.keys, nullptr};
            const auto plan = [&](RealRun& run) {
              sort_rows_with<Tiling>(run, memory, ByCode<Key>{codec_for<Key>(true)},
                                     lists_of(rows));
            };
            HIP_CHECK(RealRun(plan, nullptr, b.stream).status);
            return b.keys;
          }};
}

Race race_tiles(const Workspace<Key>& space, const Stream& stream, Rows rows) {
  const Buffers<Key> b = space.buffers();
  const auto library = [=] {
    HIP_CHECK(sort(b.keys, rows, Ascending{}, b.stream));
    return b.keys;
  };
  Peers<Key> peers{{"as shipped", library},   with_tile<11, 3>(b, rows), with_tile<12, 4>(b, rows),
                   with_tile<12, 5>(b, rows), with_tile<13, 4>(b, rows), with_tile<13, 5>(b, rows)};
  if (rows.count == 1) {
    for (const Peer<Key>& peer : array_peers(b, rows.length)) peers.push_back(peer);
  }
  std::vector<Contender> contenders;
  space.enter(contenders, peers, rows.count * rows.length,
              space.is_sorted(offsets_of_rows(rows.count, rows.length)));
  Race race(stream, contenders);
  for (int round = 0; round < Race::rounds; ++round) race.run_round();
  return race;
}

void print_table(const Workspace<Key>& space, const Stream& stream,
                 const std::vector<Rows>& shapes) {
  for (const Rows& rows : shapes) {
    const Race race = race_tiles(space, stream, rows);
    std::string header = "\n| rows x length |";
    std::string rule = "|---|";
    std::string line = fmt::format("| {} x {} |", rows.count, rows.length);
    for (std::size_t i = 0; i < race.size(); ++i) {
      header += fmt::format(" {} |", race.name(i));
      rule += "--:|";
      line += fmt::format(" {:.1f} |", race.median_microseconds(i));
    }
    if (&rows == &shapes.front()) fmt::print("{}\n{}\n", header, rule);
    fmt::print("{}\n", line);
    std::fflush(stdout);
  }
}

void sweep(std::size_t keys) {
  const Stream stream;
  const Workspace<Key> space(verify::generate_keys<Key>(verify::Distribution::bits, keys, 1),
                             stream);
  std::vector<Rows> arrays;
  for (std::size_t length = 1024; length <= keys; length *= 2) arrays.push_back({1, length});
  print_table(space, stream, arrays);
  print_table(space, stream,
              {{keys / 128, 128}, {keys / 1024, 1024}, {keys / 4096, 4096}, {keys / 16384, 16384}});
}

}  // namespace
}  // namespace hipladder::bench

int main(int argc, char** argv) {
  using namespace hipladder;
  return run_program("tile_sweep", [&] {
    unsigned device = 0;
    unsigned log2_keys = platform::runs_on_host() ? 16 : 24;
    CommandLine line("tile_sweep",
                     "Times the library's candidate tiles, and prints a Markdown table.");
    line.add_number("--device", device, 0, 1024, "The device to run on (default: 0)");
    line.add_number("--log2keys", log2_keys, 14, 28,
                    "The largest job (default: 24, or 16 on a CPU)");
    if (!line.parse(argc, argv)) return ExitCode::passed;

    fmt::print("{}\nMedian microseconds for random u32 keys; a tile is threads x keys a thread.\n",
               describe_devices({use_hip_device(device)}));
    bench::sweep(std::size_t{1} << log2_keys);
    return ExitCode::passed;
  });
}
