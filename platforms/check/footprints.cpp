#include "footprints.hpp"

#include <algorithm>
#include <array>

namespace hipladder::checker {

void Footprints::Track::insert(const Touch& touch) {
  const Range bytes = touch.bytes;
  for (auto entry = touches.upper_bound(bytes.begin);
       entry != touches.end() && entry->second.bytes.begin < bytes.end();) {
    Touch& old = entry->second;
    if (old.bytes.begin < bytes.begin) {
      (touches[bytes.begin] = old).bytes.bytes = bytes.begin - old.bytes.begin;
    }
    if (old.bytes.end() > bytes.end()) {
      old.bytes = {bytes.end(), old.bytes.end() - bytes.end()};
      break;
    }
    entry = touches.erase(entry);
  }
  touches[bytes.end()] = touch;
  if (!latest || latest->serial < touch.operation->serial) latest = touch.operation;
}

void Footprints::prepare(const Shadow& shadow) {
  widest_window_ = 0;
  for (auto entry = tracks_.begin(); entry != tracks_.end();) {
    entry = has_finished(*entry->second.latest) ? tracks_.erase(entry) : std::next(entry);
  }
  if (in_shadow_.empty()) return;
  if (has_finished(*in_shadow_.back().second)) {
    forget_kernels();
  } else if (!comes_first(*in_shadow_.back().second)) {
    read_out(shadow);
  }
}

std::vector<Overlap> Footprints::add(const Touch& touch) {
  std::vector<Overlap> overlaps;
  compare(touch, overlaps);
  if (touch.operation) keep(touch);
  return overlaps;
}

std::vector<Overlap> Footprints::add_kernel(const Shadow& shadow, Time start) {
  in_shadow_.emplace_back(start, current_operation());
  const bool has_waited = std::all_of(tracks_.begin(), tracks_.end(), [](const auto& entry) {
    return comes_first(*entry.second.latest);
  });
  return has_waited ? std::vector<Overlap>() : read_out(shadow);
}

void Footprints::add_window(Range bytes) {
  for (auto entry = windows_.lower_bound(bytes.begin);
       entry != windows_.end() && entry->second <= bytes.end(); entry = windows_.erase(entry)) {
    bytes = bytes.spanning({entry->second, entry->first - entry->second});
  }
  windows_[bytes.end()] = bytes.begin;
}

bool Footprints::lets_window_grow(std::size_t bytes) {
  // More would read out more untouched bytes, and less would send more accesses down the slow path.
  constexpr std::size_t bytes_for_each_miss = 1024;
  widest_window_ += bytes_for_each_miss;
  return !was_read_out_ || bytes <= widest_window_;
}

void Footprints::forget_kernels() {
  in_shadow_.clear();
  windows_.clear();
}

void Footprints::compare(const Touch& touch, std::vector<Overlap>& overlaps) const {
  for (const auto& [key, track] : tracks_) {
    Overlap overlap{{{}, std::get<Mode>(key), 0, nullptr}, touch};
    if (!(overlap.is_conflict() || overlap.is_signal()) || comes_first(*track.latest)) continue;
    for (auto entry = track.touches.upper_bound(touch.bytes.begin);
         entry != track.touches.end() && entry->second.bytes.begin < touch.bytes.end(); ++entry) {
      if (comes_first(*entry->second.operation)) continue;
      overlap.earlier = entry->second;
      const auto is_alike = [&](const Overlap& other) {
        return other.earlier.operation->timeline == overlap.earlier.operation->timeline &&
               other.is_conflict() == overlap.is_conflict();
      };
      if (std::none_of(overlaps.begin(), overlaps.end(), is_alike)) overlaps.push_back(overlap);
      break;
    }
  }
}

void Footprints::keep(const Touch& touch) {
  tracks_[{touch.operation->timeline, touch.mode, touch.instruction != 0}].insert(touch);
}

std::vector<Overlap> Footprints::read_out(const Shadow& shadow) {
  std::vector<Overlap> overlaps;
  const auto finish = [&](const Touch& run) {
    if (!run.operation || has_finished(*run.operation)) return;
    if (run.operation == current_operation()) compare(run, overlaps);
    keep(run);
  };
  const std::size_t step = shadow.element_bytes();
  const auto extend = [&](Touch& run, std::size_t offset, Access access) {
    const auto after = std::partition_point(in_shadow_.begin(), in_shadow_.end(),
                                            [&](auto& one) { return one.first <= access.time(); });
    if (after == in_shadow_.begin()) return;
    const Address instruction = access.instruction((after - 1)->second->code);
    // Instructions that take turns, as on the members of a struct, go under the first one's name.
    constexpr std::size_t short_run = 64;
    if (run.bytes.end() != offset || run.operation != (after - 1)->second ||
        run.mode != access.mode() ||
        (run.instruction != instruction && run.bytes.bytes >= short_run)) {
      finish(run);
      run = {{offset, 0}, access.mode(), instruction, (after - 1)->second};
    }
    run.bytes.bytes += step;
  };

  std::array<Touch, 4> runs;
  for (const auto& [end, begin] : windows_) {
    for (std::size_t at = begin / step * step; at < end; at += step) {
      extend(runs[0], at, shadow.cell(at)->writer);
      extend(runs[1], at, shadow.cell(at)->readers.newest);
      if (!shadow.ever_had_atomics()) continue;
      extend(runs[2], at, shadow.atomic_cell(at)->writers.newest);
      extend(runs[3], at, shadow.atomic_cell(at)->readers.newest);
    }
  }
  for (const Touch& run : runs) finish(run);
  was_read_out_ = true;
  forget_kernels();
  return overlaps;
}

}  // namespace hipladder::checker
