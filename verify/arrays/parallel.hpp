#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace hipladder::verify {

/// Cuts [0, length) into pieces, and calls `work(begin, end)` for each, on all cores.
template <typename Work>
void for_each_piece(std::size_t length, std::size_t piece_length, Work work) {
  std::atomic<std::size_t> next = 0;
  const auto take_pieces = [&] {
    for (std::size_t begin = 0; (begin = next.fetch_add(piece_length)) < length;) {
      work(begin, std::min(begin + piece_length, length));
    }
  };
  const std::size_t cores = std::thread::hardware_concurrency();
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < std::min(cores, length / piece_length)) {
    helpers.emplace_back(take_pieces);
  }
  take_pieces();
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace hipladder::verify
