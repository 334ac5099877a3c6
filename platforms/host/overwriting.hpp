#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <string>

#include "platforms/host/error.hpp"

namespace hipladder {

/// Throws a bad_input Error if `output`, the value of `flag`, is the regular file `input`, by
/// whatever name or link. An `input` of "-" is whatever standard input was redirected from.
inline void refuse_to_overwrite(const std::string& input, const std::string& flag,
                                const std::string& output) {
  struct stat from {};
  struct stat to {};
  const bool exists = (input == "-" ? fstat(STDIN_FILENO, &from) : stat(input.c_str(), &from)) == 0;
  if (exists && S_ISREG(from.st_mode) && output != "-" && stat(output.c_str(), &to) == 0 &&
      from.st_dev == to.st_dev && from.st_ino == to.st_ino) {
    refuse(flag + " would overwrite " + output + ", which is an input; name another file");
  }
}

}  // namespace hipladder
