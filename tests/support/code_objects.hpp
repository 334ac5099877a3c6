#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <string>

#include "common/keys/input_file.hpp"
#include "platforms/host/error.hpp"

namespace hipladder::hsa {

/// A code object that the CMakeLists.txt of the test has compiled.
inline std::string code_object_path(const std::string& name) {
  return CODE_OBJECT_FOLDER "/" + name + ".hsaco";
}

inline std::string code_object_bytes(const std::string& name) {
  return InputFile(code_object_path(name)).read(std::size_t{1} << 20);
}

template <typename T>
T field_at(const void* block, std::size_t offset) {
  T value;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a field may be a pointer.
  std::memcpy(&value, static_cast<const char*>(block) + offset, sizeof(T));
  return value;
}

/// Matches a callable that throws an Error with this code and these words.
inline auto FailsWith(ExitCode code, const std::string& words) {
  using namespace testing;
  return Throws<Error>(
      AllOf(Property(&Error::code, code), Property(&Error::what, HasSubstr(words))));
}

}  // namespace hipladder::hsa
