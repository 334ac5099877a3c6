#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>

#include "platforms/host/error.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/key_files.hpp"

namespace hipladder {

/// Runs each test in an empty folder of its own.
class KeyFileTest : public testing::Test {
  ScratchFolder folder_;
};

/// "exit 2: " and the message of the Error that `action` throws, or "no error".
inline std::string failure_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return "exit " + std::to_string(static_cast<int>(error.code())) + ": " + error.what();
  }
  return "no error";
}

/// The type and the keys of a file, as "i64 3 1 2", or else how reading it fails.
inline std::string reading_of(const std::string& path, const ReadOptions& options = {}) {
  std::string reading;
  const std::string failure = failure_of([&] {
    const KeyArray array = read_keys(path, options);
    reading = name_of(type_of(array.keys));
    std::visit(
        [&](const auto& keys) {
          for (const auto key : keys) reading += " " + fmt::to_string(key);
        },
        array.keys);
  });
  return reading.empty() ? failure : reading;
}

inline ReadOptions as_type(std::optional<KeyType> type) { return {type}; }

}  // namespace hipladder
