#include "tests/library/harness/reference.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

#include "verify/order.hpp"

namespace hipladder::test {
namespace {

struct Ranked {
  long double value;
  std::size_t index;
};

class Comparison {
 public:
  Comparison(const Trial& trial, const Arrays& before, const Arrays& after)
      : trial_(trial), type_(trial.subject.key), before_(before), after_(after) {}

  void check_list(std::size_t number, std::size_t start, std::size_t length) const {
    const std::vector<Ranked> sorted = stable_order(start, length);
    if (trial_.subject.operation == Operation::top_k) {
      const std::size_t found = std::min(trial_.k, length);
      check_stable(sorted, start, after_.top_keys, number * trial_.k, found);
      check_spare(number * trial_.k + found, (number + 1) * trial_.k);
    } else if (trial_.subject.operation == Operation::argsort) {
      check_stable(sorted, start, after_.keys, start, length);
    } else {
      check_unstable(sorted, start);
    }
  }

  void check_untouched(std::size_t start, std::size_t end) const {
    if (trial_.subject.operation == Operation::top_k) return;  // Its input is compared whole.
    for (std::size_t i = start; i < end; ++i) {
      require(key(after_.keys, i) == key(before_.keys, i) &&
                  companion(after_, i) == companion(before_, i),
              "a write outside the lists to sort", i);
    }
  }

 private:
  [[nodiscard]] std::vector<Ranked> stable_order(std::size_t start, std::size_t length) const {
    std::vector<Ranked> sorted(length);
    for (std::size_t i = 0; i < length; ++i) sorted[i] = {value(before_, start + i), i};
    std::stable_sort(sorted.begin(), sorted.end(), [&](const Ranked& a, const Ranked& b) {
      return verify::comes_before(a.value, b.value, trial_.increasing);
    });
    return sorted;
  }

  void check_stable(const std::vector<Ranked>& sorted, std::size_t start, const Bytes& keys,
                    std::size_t first, std::size_t count) const {
    std::vector<bool> is_taken(sorted.size());
    for (std::size_t i = 0; i < count; ++i) {
      std::uint64_t index = 0;
      companion(after_, first + i).copy(reinterpret_cast<char*>(&index), sizeof(index));
      // A comparator that is not strict may put the keys that tie in any order.
      const bool is_right = trial_.is_strict
                                ? index == sorted[i].index
                                : index < sorted.size() && !is_taken[index] &&
                                      verify::ties(value(before_, start + index), sorted[i].value);
      require(is_right, "a wrong index", first + i);
      require(key(keys, first + i) == key(before_.keys, start + index), "a wrong key", first + i);
      is_taken[index] = true;
    }
  }

  void check_spare(std::size_t first, std::size_t end) const {
    for (std::size_t i = first; i < end; ++i) {
      require(companion(after_, i).find_first_not_of('\xff') == std::string_view::npos,
              "a spare index that is not all ones", i);
      require(key(after_.top_keys, i) == key(before_.top_keys, i), "a write to a spare key", i);
    }
  }

  void check_unstable(const std::vector<Ranked>& sorted, std::size_t start) const {
    std::size_t balance = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      require(verify::ties(value(after_, start + i), sorted[i].value), "a wrong key", start + i);
      balance += fingerprint(after_, start + i) - fingerprint(before_, start + i);
    }
    require(balance == 0, "other bits or other pairs than the input's, in the list", start);
  }

  [[nodiscard]] std::size_t fingerprint(const Arrays& arrays, std::size_t i) const {
    const std::hash<std::string_view> hash;
    return hash(key(arrays.keys, i)) * (hash(companion(arrays, i)) | 1);
  }

  [[nodiscard]] long double value(const Arrays& arrays, std::size_t i) const {
    return type_.value_of(&arrays.keys[i * type_.element.size]);
  }

  [[nodiscard]] std::string_view key(const Bytes& keys, std::size_t i) const {
    return element(keys, type_.element.size, i);
  }

  [[nodiscard]] std::string_view companion(const Arrays& arrays, std::size_t i) const {
    return element(arrays.companions, companion_size_, i);
  }

  static std::string_view element(const Bytes& bytes, std::size_t size, std::size_t i) {
    return {reinterpret_cast<const char*>(bytes.data()) + i * size, size};
  }

  static void require(bool holds, const char* fault, std::size_t position) {
    if (!holds) throw std::runtime_error(fault + (" at " + std::to_string(position)));
  }

  const Trial& trial_;
  const KeyType& type_;
  const Arrays& before_;
  const Arrays& after_;
  std::size_t companion_size_ = trial_.companion().size;
};

}  // namespace

void compare_with_reference(const Trial& trial, const Arrays& before, const Arrays& after) {
  if (trial.subject.operation == Operation::top_k && after.keys != before.keys)
    throw std::runtime_error("the input was written");

  const Comparison comparison(trial, before, after);
  if (trial.subject.takes == Takes::rows) {
    const std::size_t columns = std::min(trial.rows.length, trial.columns_to_sort);
    for (std::size_t row = 0; row < trial.rows.count; ++row) {
      const std::size_t start = trial.row_start(row);
      comparison.check_list(row, start, columns);
      comparison.check_untouched(start + columns,
                                 std::min(trial.row_start(row + 1), trial.key_count()));
    }
    return;
  }
  comparison.check_untouched(0, trial.offsets.front());
  comparison.check_untouched(trial.offsets.back(), trial.key_count());
  for (std::size_t segment = 0; segment + 1 < trial.offsets.size(); ++segment) {
    const std::size_t start = trial.offsets[segment];
    comparison.check_list(segment, start, trial.offsets[segment + 1] - start);
  }
}

}  // namespace hipladder::test
