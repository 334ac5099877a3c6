// One instantiation of a library call, behind an interface without templates.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipladder/shape.hpp>

#include <cstddef>
#include <optional>
#include <vector>

#include "tests/library/harness/key_type.hpp"

namespace hipladder::test {

enum class Operation { sort, sort_pairs, argsort, top_k };
enum class Takes { rows, segments };
enum class Directions { both, increasing, decreasing };

/// How a sort is made to partition rows of any length.
struct Division {
  unsigned most_buckets;  ///< In each level.
  unsigned fill_percent;  ///< A last bucket's mean size, as a share of a tile.
};

struct Call {
  void* keys = nullptr;
  void* companions = nullptr;        ///< Values or indices.
  Rows rows{};                       ///< One row is passed as a plain count.
  std::optional<std::size_t> pitch;  ///< Makes them PitchedRows.
  std::optional<Segments> segments;
  bool increasing = true;
  bool is_strict = true;  ///< If not, a comparator says that keys which tie come before each other.
  bool wide_indices = false;
  std::size_t k = 0;
  void* top_keys = nullptr;
  void* scratch = nullptr;
  std::optional<std::size_t> scratch_bytes;  ///< Without it, a sort is given no Scratch.
  std::optional<Division> division;
  unsigned* strangers = nullptr;  ///< A comparator counts here what it is shown that is no key.
  hipStream_t stream = nullptr;
};

struct Subject {
  Operation operation;
  Takes takes;
  Directions directions;
  KeyType key;
  Element value;
  hipError_t (*call)(const Call&);
  std::size_t (*scratch_bytes)(const Call&) = nullptr;
  bool partitions = false;  ///< Whether it takes a Division.
};

/// Subjects that share their kernels, so that a sweep over lengths can take them in turn.
using Family = std::vector<Subject>;
using Families = std::vector<Family>;

// One function for each file in subjects/.
Families keys_8_subjects();
Families keys_16_subjects();
Families sort_32_subjects();
Families stable_32_subjects();
Families keys_64_subjects();
Families record_keys_subjects();
Families record_values_subjects();
Families partitioned_pairs_subjects();  ///< These need a Division, so `all_families` has none.

Families all_families();
Families families_of(Operation operation, Takes takes);
Families families_that_partition();

/// The subject with this name of key.
Subject subject_of(Operation operation, Takes takes, const std::string& key);

/// About the shortest array for which a sort asks for scratch. Throws if it never does.
std::size_t length_that_needs_scratch(const Subject& subject);

}  // namespace hipladder::test
