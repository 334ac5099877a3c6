// What lanes in step would do: an interpreter that takes a whole wave through each node, with a
// mask of the active lanes. It knows nothing of how hipcc-cpu works.
#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "tests/hipcc-cpu/random_kernels/tree.hpp"

namespace hipladder::random_kernels {
namespace {

using Lanes = std::uint64_t;
using Values = std::array<unsigned, 64>;

constexpr bool has(Lanes lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }

template <typename Action>
void for_each_lane(Lanes lanes, Action action) {
  for (; lanes != 0; lanes &= lanes - 1) action(static_cast<unsigned>(__builtin_ctzll(lanes)));
}

template <typename Formula>
Values values_of(Lanes lanes, Formula formula) {
  Values values{};
  for_each_lane(lanes, [&](unsigned lane) { values[lane] = formula(lane); });
  return values;
}

unsigned mix(unsigned x, unsigned value) { return (x ^ x >> 15 ^ value) * 0x9e3779b1 + 1; }

/// One wave's part of the shared arrays. It notices accesses whose order is open.
class SharedMemory {
 public:
  void fill(const Values& values) { words_.fill(values); }

  void note_together(Lanes lanes) {
    if (history_.empty() || history_.back() != lanes) history_.push_back(lanes);
  }

  Values read(Lanes lanes, unsigned array, unsigned distance) {
    note({lanes, array, distance, false});
    return values_of(lanes, [&](unsigned lane) { return words_[array][lane ^ distance]; });
  }

  void write(Lanes lanes, unsigned array, unsigned distance, const Values& values) {
    note({lanes, array, distance, true});
    for_each_lane(lanes, [&](unsigned lane) { words_[array][lane ^ distance] = values[lane]; });
  }

  bool has_race = false;

 private:
  struct Access {
    Lanes lanes;
    unsigned array;
    unsigned distance;
    bool writes;
    std::size_t time = 0;
  };

  /// Two lanes' accesses have an order if the lanes were active together in between.
  void note(Access access) {
    note_together(access.lanes);
    access.time = history_.size() - 1;
    for (const Access& earlier : accesses_) {
      if (earlier.array != access.array || !(earlier.writes || access.writes)) continue;
      for_each_lane(access.lanes & ~earlier.lanes, [&](unsigned lane) {
        const unsigned other = lane ^ access.distance ^ earlier.distance;
        has_race |= has(earlier.lanes, other) && !have_met(lane, other, earlier.time);
      });
    }
    accesses_.push_back(access);
  }

  [[nodiscard]] bool have_met(unsigned lane, unsigned other, std::size_t since) const {
    return std::any_of(history_.begin() + static_cast<std::ptrdiff_t>(since), history_.end(),
                       [&](Lanes lanes) { return has(lanes, lane) && has(lanes, other); });
  }

  std::array<Values, arrays> words_{};
  std::vector<Lanes> history_;
  std::vector<Access> accesses_;
};

struct Wave {
  const Kernel& kernel;
  unsigned size;
  unsigned first_thread;
  SharedMemory shared{};
};

/// One call of a function, or of the kernel.
class Call {
 public:
  Call(Wave& wave, const Values& x) : wave_(wave), x_(x) {}

  Values run(const Node& body, Lanes active) {
    leave(execute(body, active));
    return results_;
  }

 private:
  void leave(Lanes lanes) {
    for_each_lane(lanes, [&](unsigned lane) { results_[lane] = x_[lane]; });
  }

  /// The active lanes for which the condition holds.
  Lanes test(const Node& node, Lanes active) {
    const auto child = [&](unsigned i, Lanes lanes) { return test(node.children[i], lanes); };
    if (node.kind == Kind::constant) return active;
    if (node.kind == Kind::any) return child(0, active) != 0 ? active : 0;
    if (node.kind == Kind::both) return child(1, child(0, active));
    if (node.kind == Kind::either) {
      const Lanes first = child(0, active);
      return first | child(1, active & ~first);
    }
    const Values values = evaluate(node.children[0], active);
    return where(active, [&](unsigned lane) { return values[lane] % 4 < node.number; });
  }

  template <typename Predicate>
  static Lanes where(Lanes active, Predicate holds) {
    Lanes lanes = 0;
    for_each_lane(active, [&](unsigned lane) { lanes |= Lanes{holds(lane)} << lane; });
    return lanes;
  }

  /// It is zero in the other lanes, which is what a shuffle gets from them on AMD's GPUs.
  Values evaluate(const Node& node, Lanes active) {
    if (active == 0) return {};
    wave_.shared.note_together(active);
    const auto each = [&](auto formula) { return values_of(active, formula); };
    const auto operand = [&] { return evaluate(node.children[0], active); };
    switch (node.kind) {
      case Kind::constant:
        return each([&](unsigned) { return node.number; });
      case Kind::variable:
        return each([&](unsigned lane) { return x_[lane] >> node.number; });
      case Kind::thread:
        return each([&](unsigned lane) { return (wave_.first_thread + lane) >> node.number; });
      case Kind::ballot:
        return each([votes = test(node.children[0], active)](unsigned) {
          return mix(static_cast<unsigned>(votes), static_cast<unsigned>(votes >> 32) * 3);
        });
      case Kind::shuffle:
        return each([&, sources = operand()](unsigned lane) {
          const unsigned source = sources[lane] % wave_.size;
          return has(active, source) ? x_[source] : 0;
        });
      case Kind::shuffle_xor:
        return each([&, values = operand()](unsigned lane) { return values[lane ^ node.number]; });
      case Kind::load:
        return wave_.shared.read(active, node.array, node.number);
      case Kind::atomic_add: {
        const Values terms = operand();
        const Values old = wave_.shared.read(active, node.array, node.number);
        wave_.shared.write(active, node.array, node.number,
                           each([&](unsigned lane) { return old[lane] + terms[lane]; }));
        return old;
      }
      case Kind::call:
        return Call(wave_, operand()).run(wave_.kernel.functions[node.number].body, active);
      case Kind::choice: {
        const Lanes chosen = test(node.children[0], active);
        const Values first = evaluate(node.children[1], chosen);
        const Values second = evaluate(node.children[2], active & ~chosen);
        return each([&](unsigned lane) { return has(chosen, lane) ? first[lane] : second[lane]; });
      }
      default:
        throw std::logic_error("not a value");
    }
  }

  void update(Lanes lanes, const Values& values) {
    for_each_lane(lanes, [&](unsigned lane) { x_[lane] = mix(x_[lane], values[lane]); });
  }

  Lanes loop(const Node& node, Lanes active) {
    const Lanes outer_broken = std::exchange(broken_, 0);
    const Lanes outer_continued = std::exchange(continued_, 0);
    Values left = values_of(active, [&](unsigned lane) { return x_[lane] % rounds; });
    const auto let_some_leave = [&] {
      const Lanes staying =
          test(node.children[0], where(active, [&](unsigned lane) { return left[lane]-- > 0; }));
      broken_ |= std::exchange(active, staying) & ~staying;
    };
    if (node.kind != Kind::do_loop) let_some_leave();
    while (active != 0) {
      active = execute(node.children[1], active);
      active |= std::exchange(continued_, 0);
      if (node.kind == Kind::for_loop) execute(node.children[2], active);
      let_some_leave();
    }
    continued_ = outer_continued;
    return std::exchange(broken_, outer_broken);
  }

  Lanes switch_of(const Node& node, Lanes active) {
    const Lanes outer_broken = std::exchange(broken_, 0);
    const Values values = evaluate(node.children[0], active);
    const std::size_t cases = node.children.size() - 1;
    Lanes after = 0;
    for (unsigned i = 0; i < cases; ++i) {
      after |= execute(node.children[i + 1], where(active, [&](unsigned lane) {
                         return (values[lane] % 4 < cases ? values[lane] % 4 : node.number) == i;
                       }));
    }
    return after | std::exchange(broken_, outer_broken);
  }

  /// Returns the lanes that come to the statement's end.
  Lanes execute(const Node& node, Lanes active) {
    if (active == 0) return 0;
    wave_.shared.note_together(active);
    switch (node.kind) {
      case Kind::update:
        update(active, evaluate(node.children[0], active));
        return active;
      case Kind::store:
        wave_.shared.write(active, node.array, node.number, evaluate(node.children[0], active));
        return active;
      case Kind::copy:
        wave_.shared.write(active, node.array, 0,
                           wave_.shared.read(active, node.array, node.number));
        return active;
      case Kind::block:
        for (const Node& child : node.children) active = execute(child, active);
        return active;
      case Kind::guarded: {
        const Lanes after = execute(node.children[0], active);
        update(active, values_of(active, [&](unsigned) { return node.number; }));
        return after;
      }
      case Kind::branch: {
        const Lanes taken = test(node.children[0], active);
        const Lanes after = execute(node.children[1], taken);
        const Lanes others = active & ~taken;
        return after | (node.children.size() > 2 ? execute(node.children[2], others) : others);
      }
      case Kind::switch_of:
        return switch_of(node, active);
      case Kind::break_out:
        broken_ |= active;
        return 0;
      case Kind::continue_loop:
        continued_ |= active;
        return 0;
      case Kind::return_early:
        leave(active);
        return 0;
      default:
        return loop(node, active);
    }
  }

  Wave& wave_;
  Values x_;
  Values results_{};
  Lanes broken_ = 0;     ///< They wait after the innermost loop or switch.
  Lanes continued_ = 0;  ///< They wait at the end of the round.
};

}  // namespace

std::optional<std::vector<unsigned>> answers_of(const Kernel& kernel, unsigned wave_size) {
  std::vector<unsigned> answers;
  for (unsigned block = 0; block < blocks; ++block) {
    for (unsigned first = 0; first < block_threads; first += wave_size) {
      const unsigned count = std::min(wave_size, block_threads - first);
      const Lanes lanes = ~Lanes{0} >> (64 - count);
      const Values x =
          values_of(lanes, [&](unsigned lane) { return mix(mix(block, first + lane), 0); });
      Wave wave{kernel, wave_size, first};
      wave.shared.fill(x);
      const Values results = Call(wave, x).run(kernel.body, lanes);
      if (wave.shared.has_race) return std::nullopt;
      answers.insert(answers.end(), results.begin(), results.begin() + count);
    }
  }
  return answers;
}

}  // namespace hipladder::random_kernels
