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

struct Call {
  void* keys = nullptr;
  void* companions = nullptr;  ///< Values or indices.
  Rows rows{};                 ///< One row is passed as a plain count.
  std::optional<Segments> segments;
  bool increasing = true;
  bool is_strict = true;  ///< If not, a comparator says that keys which tie come before each other.
  bool wide_indices = false;
  std::size_t k = 0;
  void* top_keys = nullptr;
  void* scratch = nullptr;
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
  std::size_t (*scratch_bytes)(Rows, std::size_t k) = nullptr;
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

Families all_families();
Families families_of(Operation operation, Takes takes);

/// The subject with this name of key.
Subject subject_of(Operation operation, Takes takes, const std::string& key);

}  // namespace hipladder::test
