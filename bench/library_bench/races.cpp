#include "bench/library_bench/races.hpp"

#include <hipladder/sort.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <random>

namespace hipladder::bench {
namespace {

template <typename Key, typename Shape, typename Order = Ascending>
Peers<Key> library_sort(const std::string& name, const Workspace<Key>& space, Shape shape,
                        Order order = {}) {
  return {{name, [=, b = space.buffers()] {
             HIP_CHECK(sort(b.keys, shape, order, b.stream));
             return b.keys;
           }}};
}

template <typename Key>
Peer<Key> sort_with_scratch(const Buffers<Key>& b, Rows rows) {
  return {
      "hipladder", [=] {
        HIP_CHECK(sort(b.keys, rows, Scratch{b.scratch, b.scratch_bytes}, Ascending{}, b.stream));
        return b.keys;
      }};
}

template <typename Key, typename Order>
void enter_rows(std::vector<Contender>& race, const std::string& name, const Workspace<Key>& space,
                Rows rows, Order order) {
  space.enter(
      race, library_sort(name, space, rows, order), rows.count * rows.length,
      space.is_sorted(offsets_of_rows(rows.count, rows.length), std::is_same_v<Order, Ascending>));
}

Floats::Check is_first_k(const Floats& floats, Rows rows, std::size_t k, bool increasing) {
  return [=, &floats](const float* keys) {
    return check_first_k(floats.input, rows.length, k, floats.fetch(keys, rows.count * k),
                         floats.fetch(floats.buffers().indices, rows.count * k), increasing);
  };
}

void enter_top_k(std::vector<Contender>& race, const std::string& name, const Floats& floats,
                 Rows rows, std::size_t k) {
  const auto run = [=, b = floats.buffers()] {
    HIP_CHECK(top_k(b.keys, rows, k, b.spare, b.indices, Scratch{b.scratch, b.scratch_bytes},
                    Descending{}, b.stream));
    return b.spare;
  };
  floats.enter(race, {{name, run}}, rows.count * rows.length, is_first_k(floats, rows, k, false));
}

/// Whether 15 rounds of it would hold the whole run up. The first run may load its kernels.
bool is_too_slow(const Contender& contender, const Stream& stream) {
  constexpr double most_milliseconds = 20;
  for (int attempt = 0; attempt < 2; ++attempt) {
    contender.restore();
    if (stream.time(contender.run) <= most_milliseconds) return false;
  }
  return true;
}

}  // namespace

std::vector<Contender> array_race(const Integers& integers, std::size_t length) {
  std::vector<Contender> race;
  const auto is_sorted = integers.is_sorted(offsets_of_rows(1, length));
  integers.enter(race, {sort_with_scratch(integers.buffers(), {1, length})}, length, is_sorted);
  enter_rows(race, "in place", integers, {1, length}, Ascending{});
  integers.enter(race, array_peers(integers.buffers(), length), length, is_sorted);
  return race;
}

template <typename Key>
std::vector<Contender> long_race(const Workspace<Key>& space, std::size_t length) {
  const Buffers<Key> b = space.buffers();
  const Rows array{1, length};
  Peers<Key> peers = radix_peers(b, length);
  peers.insert(peers.begin(), sort_with_scratch(b, array));
  std::vector<Contender> race;
  space.enter(race, peers, length, space.is_sorted(offsets_of_rows(1, length)));
  race.front().scratch_share = static_cast<double>(sort_scratch_bytes<Key>(array)) /
                               static_cast<double>(length * sizeof(Key));
  return race;
}

template std::vector<Contender> long_race(const Integers&, std::size_t);
template std::vector<Contender> long_race(const Workspace<std::uint64_t>&, std::size_t);
template std::vector<Contender> long_race(const Floats&, std::size_t);

std::vector<Contender> rows_race(const Integers& integers, const Floats& floats, Rows rows) {
  const std::size_t keys = rows.count * rows.length;
  const Rows padded{rows.count, network::padded_length(rows.length)};
  std::vector<Contender> race;
  enter_rows(race, "hipladder", integers, rows, Ascending{});
  enter_rows(race, "f32", floats, rows, Ascending{});
  enter_rows(race, "descending", integers, rows, Descending{});
  if (padded.length != rows.length)
    enter_rows(race, "next power of two", integers, padded, Ascending{});
  integers.enter_copy(race, keys);
  integers.enter(race, row_peers(integers.buffers(), rows.count, rows.length), keys,
                 integers.is_sorted(offsets_of_rows(rows.count, rows.length)));
  return race;
}

std::vector<Contender> segments_race(const Integers& integers, std::size_t keys,
                                     std::size_t longest, const Stream& stream) {
  std::mt19937 random(1);
  Offsets offsets{0};
  while (offsets.back() + longest <= keys)
    offsets.push_back(offsets.back() + 1 + random() % longest);
  const auto on_device = std::make_shared<DeviceBuffer<std::uint32_t>>(offsets, stream);
  const std::size_t count = offsets.size() - 1;
  // Through the check, the contenders keep the offsets alive.
  const auto check = [on_device, is_sorted = integers.is_sorted(offsets)](
                         const std::uint32_t* result) { return is_sorted(result); };

  std::vector<Contender> race;
  integers.enter(race,
                 library_sort("hipladder", integers, Segments{count, on_device->data(), longest}),
                 keys, check);
  integers.enter(
      race, library_sort("longest unknown", integers, Segments{count, on_device->data(), keys}),
      keys, check);
  const std::size_t mean = (longest + 1) / 2;
  enter_rows(race, "rows of the mean", integers, {offsets.back() / mean, mean}, Ascending{});
  for (const auto& peer :
       segment_peers(integers.buffers(), offsets.back(), count, on_device->data())) {
    integers.enter(race, {peer}, keys, check);
    if (is_too_slow(race.back(), stream)) race.pop_back();
  }
  return race;
}

std::vector<Contender> argsort_race(const Floats& floats, Rows rows) {
  const Buffers<float> b = floats.buffers();
  Peers<float> peers = row_argsort_peers(b, rows.count, rows.length);
  const auto with_scratch = [=] {
    HIP_CHECK(argsort(b.keys, b.indices, rows, Scratch{b.scratch, b.scratch_bytes}, Ascending{},
                      b.stream));
    return b.keys;
  };
  const auto in_place = [=] {
    HIP_CHECK(argsort(b.keys, b.indices, rows, Ascending{}, b.stream));
    return b.keys;
  };
  peers.insert(peers.begin(), {{"hipladder", with_scratch}, {"in place", in_place}});
  std::vector<Contender> race;
  floats.enter(race, peers, rows.count * rows.length, is_first_k(floats, rows, rows.length, true));
  return race;
}

std::vector<Contender> top_k_race(const Floats& floats, const Floats& rising, Rows rows,
                                  std::size_t k) {
  std::vector<Contender> race;
  enter_top_k(race, "hipladder", floats, rows, k);
  enter_top_k(race, "sorted input", rising, rows, k);
  if (rows.count > 1) return race;

  const auto has_the_top = [=, &floats](const float* result) -> Failure {
    std::vector<float> expected(k);
    std::partial_sort_copy(floats.input.data(), floats.input.data() + rows.length, expected.begin(),
                           expected.end(), std::greater<>{});
    const std::vector<float> found = floats.fetch(result, k);
    if (std::is_permutation(found.begin(), found.end(), expected.begin())) return {};
    return "these are not the largest keys";
  };
  floats.enter(race, top_k_peers(floats.buffers(), rows.length, k), rows.length, has_the_top);
  return race;
}

}  // namespace hipladder::bench
