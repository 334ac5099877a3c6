// The running program's modules and variables, from their ELF files.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "platforms/host/lasting.hpp"

namespace hipladder::checker {

using Address = std::uintptr_t;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}

// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline char* pointer_to(Address address) { return reinterpret_cast<char*>(address); }

struct Range {
  Address begin = 0;
  std::size_t bytes = 0;

  Address end() const { return begin + bytes; }
  bool contains(Address address) const { return address - begin < bytes; }
  bool contains(Address address, std::size_t length) const {
    return contains(address) && length <= end() - address;
  }
  /// The smallest range that holds both.
  Range spanning(Range other) const {
    if (bytes == 0 || other.bytes == 0) return bytes == 0 ? other : *this;
    const Address first = std::min(begin, other.begin);
    return {first, std::max(end(), other.end()) - first};
  }
  std::size_t distance_to(Address address) const {
    if (contains(address)) return 0;
    return address < begin ? begin - address : address - end() + 1;
  }
};

/// As it was declared: without its namespace or function.
std::string name_of_symbol(const char* mangled_name);

struct Symbol : Range {
  const char* mangled_name;
};

/// The program's own, in order of address.
const std::vector<Symbol>& program_variables();

/// The program, or a library that it has loaded.
struct Module {
  Address start = 0;
  Address bias = 0;  ///< What the loader has added to the addresses in its file.
  std::string file;
};

Module module_at(Address address);

bool is_mapped(Address address);

}  // namespace hipladder::checker
