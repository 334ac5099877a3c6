#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bench/checks.hpp"
#include "bench/peers/peers.hpp"
#include "bench/race.hpp"
#include "common/hip/device_buffer.hpp"

namespace hipladder::bench {

/// One input, on the host and the device, and the memory that contenders work in.
template <typename Key>
class Workspace {
 public:
  using Check = std::function<Failure(const Key* result)>;

  Workspace(std::vector<Key> keys, const Stream& stream)
      : input(std::move(keys)),
        stream_(stream),
        pristine_(input, stream),
        keys_(input.size()),
        spare_(input.size()),
        indices_(input.size()),
        scratch_(3 * sizeof(Key) * input.size() + (1U << 20)) {}

  const std::vector<Key> input;

  [[nodiscard]] Buffers<Key> buffers() const {
    return {keys_.data(),    spare_.data(),   indices_.data(),
            scratch_.data(), scratch_.size(), stream_.get()};
  }

  template <typename T>
  [[nodiscard]] std::vector<T> fetch(const T* device, std::size_t count) const {
    std::vector<T> host(count);
    copy(host.data(), device, count, hipMemcpyDeviceToHost, stream_);
    return host;
  }

  /// Enters each of `peers`, over the first `count` keys, in a race.
  void enter(std::vector<Contender>& race, const Peers<Key>& peers, std::size_t count,
             const Check& check) const {
    for (const Peer<Key>& peer : peers) {
      const auto result = std::make_shared<const Key*>();
      race.push_back({peer.name, [this, count] { enqueue_copy(keys_.data(), count); },
                      [=] { *result = peer.run(); }, [=] { return check(*result); }});
    }
  }

  [[nodiscard]] Check is_sorted(Offsets lists, bool increasing = true) const {
    return [this, lists = std::move(lists), increasing](const Key* result) {
      return check_sorted(input, fetch_keys(result, lists.back()), lists, increasing);
    };
  }

  /// A plain copy of `count` keys, which no sort can beat.
  void enter_copy(std::vector<Contender>& race, std::size_t count) const {
    const auto run = [this, count] {
      enqueue_copy(spare_.data(), count);
      return spare_.data();
    };
    enter(race, {{"copy", run}}, count, [this, count](const Key* result) -> Failure {
      if (std::equal(input.data(), input.data() + count, fetch_keys(result, count).data()))
        return {};
      return "the copy differs";
    });
  }

 private:
  /// Into the start of one array, since fresh pages cost the host more than the copy does.
  const std::vector<Key>& fetch_keys(const Key* device, std::size_t count) const {
    fetched_.reserve(input.size());
    fetched_.resize(std::max(count, fetched_.size()));
    copy(fetched_.data(), device, count, hipMemcpyDeviceToHost, stream_);
    return fetched_;
  }

  void enqueue_copy(Key* to, std::size_t count) const {
    HIP_CHECK(hipMemcpyAsync(to, pristine_.data(), count * sizeof(Key), hipMemcpyDeviceToDevice,
                             stream_.get()));
  }

  const Stream& stream_;
  DeviceBuffer<Key> pristine_;
  DeviceBuffer<Key> keys_;
  DeviceBuffer<Key> spare_;
  DeviceBuffer<std::uint32_t> indices_;
  DeviceBuffer<std::byte> scratch_;
  mutable std::vector<Key> fetched_;
};

}  // namespace hipladder::bench
