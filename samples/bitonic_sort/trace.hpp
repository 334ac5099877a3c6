// --trace: follows a rung through the alternating network, in step with the CPU reference.
#pragma once

#include <fmt/format.h>

#include "common/sorting/results.hpp"
#include "kernels/bitonic_sort/job.hpp"
#include "verify/sort_reference.hpp"
#include "verify/stages.hpp"

namespace hipladder::bitonic {

/// A graph's passes run with no return to the host between them.
template <typename Key>
bool can_trace(const Rung<Job<Key>>& rung) {
  return rung.is_padded && rung.name != "graph";
}

template <typename Key>
class Trace {
 public:
  /// Follows the next run of `job`. The timed runs come after `end`, and so go at full speed.
  void follow(const Rung<Job<Key>>& rung, const std::vector<Key>& input, Job<Key>& job,
              const Stream& stream) {
    if (!can_trace(rung) || input.empty()) return;
    expected_ = input;
    verify::pad(expected_, job.increasing);
    stage_ = pass_ = 0;
    const std::size_t padding = expected_.size() - input.size();
    text_ += fmt::format("trace of {}{}\n", rung.name,
                         padding > 0 ? fmt::format(", with {} of padding", padding) : "");
    show("input", expected_);
    job.after_pass = [&](unsigned stage, unsigned pass) {
      if (expected_.empty() || failure_) return;
      std::vector<Key> found(job.length);
      copy(found.data(), job.keys, found.size(), hipMemcpyDeviceToHost, stream);
      failure_ = check_pass(stage, pass, found, job.increasing);
    };
  }

  /// The first pass and comparator that went wrong in a run that was followed, or else `otherwise`.
  Failure end(const Failure& otherwise) {
    if (expected_.empty()) return otherwise;
    if (!failure_ && !is_past_last_pass()) failure_ = name_of(stage_, pass_) + " never ran";
    text_ += failure_ ? "  first difference: " + *failure_ + "\n\n"
                      : "  every pass agrees with the reference\n\n";
    expected_ = std::vector<Key>();
    return failure_ ? std::exchange(failure_, {}) : otherwise;
  }

  /// The keys after each pass if they are few, and the outcomes.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static std::string name_of(unsigned stage, unsigned pass) {
    return fmt::format("stage {}, pass {}", stage, pass);
  }

  [[nodiscard]] bool is_past_last_pass() const {
    return stage_ == verify::stages_for(expected_.size());
  }

  Failure check_pass(unsigned stage, unsigned pass, const std::vector<Key>& found,
                     bool increasing) {
    const std::string name = name_of(stage, pass);
    if (is_past_last_pass()) return name + " ran after the last pass";
    if (stage != stage_ || pass != pass_)
      return name + " ran in place of " + name_of(stage_, pass_);
    if (++pass_ > stage_) ++stage_, pass_ = 0;

    verify::run_pass(expected_, stage, pass, increasing);
    show(name, found);
    const Failure wrong = verify::check_pass(found, expected_, stage, pass);
    if (!wrong) return std::nullopt;
    show("expected", expected_);
    return name + ", " + *wrong;
  }

  void show(const std::string& label, const std::vector<Key>& keys) {
    constexpr std::size_t few = 256;
    if (keys.size() <= few) text_ += fmt::format("  {:<17}{}\n", label + ":", list_keys(keys));
  }

  std::vector<Key> expected_;  // Empty unless a run is being followed.
  unsigned stage_ = 0;         // With `pass_`, the one that is due.
  unsigned pass_ = 0;
  std::string text_;
  Failure failure_;
};

}  // namespace hipladder::bitonic
