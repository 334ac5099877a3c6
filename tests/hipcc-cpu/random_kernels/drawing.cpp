// Draws a kernel at random. Only the engine's raw numbers are used, and only in a defined order, so
// that a seed gives the same kernel with every compiler and library.
#include <algorithm>

#include "tests/hipcc-cpu/random_kernels/tree.hpp"

namespace hipladder::random_kernels {
namespace {

/// Where a statement stands.
struct Context {
  unsigned depth_left;
  bool can_break = false;
  bool can_continue = false;
};

class Drawer {
 public:
  explicit Drawer(std::mt19937& random) : random_(random) {}

  Kernel kernel() {
    // An operation that waits can hide the lack of another wait, so some kernels do without.
    const unsigned mixture = below(4);
    has_wave_operations_ = mixture != 0;
    has_shared_memory_ = mixture != 1;
    has_signals_ = mixture == 2;

    Kernel kernel{{}, {Kind::block}};
    for (const unsigned count = below(3); functions_ < count; ++functions_)
      kernel.functions.push_back({static_cast<Function::Form>(below(3)), statements({2}, 2)});
    kernel.body = statements({3}, 2);
    for (unsigned array = 0; has_shared_memory_ && array < plain_arrays; ++array)
      kernel.body.children.push_back(
          {Kind::update, 0, {{Kind::load, below(distances), {}, array}}});
    return kernel;
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }
  bool one_in(unsigned count) { return below(count) == 0; }
  unsigned any_array() { return below(has_signals_ ? arrays : plain_arrays); }

  Node own_value() {
    return one_in(4) ? Node{Kind::thread, below(6)} : Node{Kind::variable, 8 + below(16)};
  }

  /// No node has two children that C++ may evaluate in either order.
  Node value(unsigned depth) {
    if (depth == 0) return own_value();
    const unsigned pick = below(10);
    if (pick < 2 && has_wave_operations_) return {Kind::ballot, 0, {condition(depth - 1)}};
    if (pick == 2 && has_wave_operations_) return {Kind::shuffle, 0, {value(depth - 1)}};
    if (pick == 3 && has_wave_operations_)
      return {Kind::shuffle_xor, 1 + below(31), {value(depth - 1)}};
    if (pick == 4 && has_signals_)
      return {Kind::atomic_add, below(distances), {own_value()}, below(plain_arrays)};
    if (pick < 7 && has_shared_memory_) return {Kind::load, below(distances), {}, any_array()};
    if (pick < 9 && functions_ > 0)  // A constant lets the compiler drop branches of the callee.
      return {Kind::call, below(functions_), {one_in(4) ? constant() : own_value()}};
    if (pick == 9) return {Kind::choice, 0, {condition(0), value(depth - 1), value(depth - 1)}};
    return own_value();
  }

  Node constant() { return {Kind::constant, below(1 << 24)}; }

  Node condition(unsigned depth) {
    const unsigned pick = depth == 0 ? 7 : below(8);
    if (pick == 0) return {Kind::both, 0, {condition(depth - 1), condition(depth)}};
    if (pick == 1) return {Kind::either, 0, {condition(depth - 1), condition(depth)}};
    if (pick == 2 && has_wave_operations_) return {Kind::any, 0, {condition(depth - 1)}};
    return {Kind::below, 1 + below(3), {value(pick == 3 ? depth : 0)}};
  }

  Node simple_statement() {
    if (!has_shared_memory_ || !one_in(3)) return {Kind::update, 0, {value(1 + below(2))}};
    if (one_in(5)) return {Kind::copy, below(distances), {}, below(plain_arrays)};
    return {Kind::store, below(distances), {value(below(2))}, any_array()};
  }

  Node statements(Context context, unsigned at_least) {
    Node block{Kind::block};
    for (unsigned left = at_least + below(2); left > 0; --left)
      block.children.push_back(statement(context));
    return block;
  }

  /// One in `odds` of them ends with a jump.
  Node block(Context context, unsigned odds) {
    Node block = statements(context, 1);
    if (one_in(odds)) {
      const unsigned pick = below(5);
      block.children.push_back({pick < 2 && context.can_continue ? Kind::continue_loop
                                : pick < 4 && context.can_break  ? Kind::break_out
                                                                 : Kind::return_early});
    }
    return one_in(8) ? Node{Kind::guarded, below(100), {block}} : block;
  }

  Node loop(Context context) {
    context.can_break = context.can_continue = true;
    constexpr Kind kinds[] = {Kind::for_loop, Kind::while_loop, Kind::endless_loop, Kind::do_loop};
    Node loop{kinds[below(4)],
              0,
              {one_in(2) ? Node{Kind::constant, 1} : condition(1), block(context, 3)}};
    if (one_in(3)) {  // Then the loop goes on, even if its block ends with a jump.
      const Node skip{Kind::branch, 0, {condition(0), {Kind::continue_loop}}};
      loop.children[1] = {Kind::block, 0, {skip, loop.children[1]}};
    }
    if (loop.kind == Kind::for_loop) loop.children.push_back({Kind::update, 0, {value(below(2))}});
    return loop;
  }

  Node statement(Context context) {
    if (context.depth_left == 0 || one_in(3)) return simple_statement();
    --context.depth_left;
    if (one_in(context.can_continue ? 5 : 2)) return loop(context);
    if (one_in(6)) {
      context.can_break = true;
      context.depth_left = std::min(context.depth_left, 1U);
      return {Kind::switch_of,
              below(3),
              {value(below(2)), block(context, 4), block(context, 4), block(context, 4)}};
    }
    Node branch{Kind::branch, 0, {condition(1), block(context, context.can_break ? 2 : 4)}};
    if (one_in(3)) branch.children.push_back(block(context, 4));
    return branch;
  }

  std::mt19937& random_;
  unsigned functions_ = 0;
  bool has_wave_operations_ = false;
  bool has_shared_memory_ = false;
  bool has_signals_ = false;  ///< Atomics and volatile accesses.
};

}  // namespace

Kernel draw_kernel(std::mt19937& random) { return Drawer(random).kernel(); }

}  // namespace hipladder::random_kernels
