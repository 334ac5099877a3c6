#include "tests/library/harness/subject.hpp"

#include <stdexcept>

namespace hipladder::test {

Families all_families() {
  Families all;
  for (const auto subjects :
       {keys_8_subjects, keys_16_subjects, sort_32_subjects, stable_32_subjects, keys_64_subjects,
        record_keys_subjects, record_values_subjects}) {
    for (const Family& family : subjects()) all.push_back(family);
  }
  return all;
}

Families families_of(Operation operation, Takes takes) {
  Families chosen;
  for (const Family& family : all_families()) {
    if (family[0].operation == operation && family[0].takes == takes) chosen.push_back(family);
  }
  if (chosen.empty()) throw std::logic_error("no subject has this operation and shape");
  return chosen;
}

Families families_that_partition() {
  Families chosen = partitioned_pairs_subjects();
  for (const Family& family : all_families()) {
    if (family[0].partitions) chosen.push_back(family);
  }
  return chosen;
}

Subject subject_of(Operation operation, Takes takes, const std::string& key) {
  for (const Family& family : families_of(operation, takes)) {
    for (const Subject& subject : family) {
      if (subject.key.name == key) return subject;
    }
  }
  throw std::logic_error("no subject has keys of " + key);
}

std::size_t length_that_needs_scratch(const Subject& subject) {
  Call call;
  for (call.rows = {1, 1000}; call.rows.length < 1 << 26;
       call.rows.length += call.rows.length / 8) {
    if (subject.scratch_bytes(call) > 0) return call.rows.length;
  }
  throw std::logic_error("no array of " + subject.key.name + " needs scratch");
}

}  // namespace hipladder::test
