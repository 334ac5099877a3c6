#include "image.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "platforms/host/elf.hpp"

namespace hipladder::checker {
namespace {

constexpr const char* own_file = "/proc/self/exe";

struct Variables : std::vector<Symbol> {
  Variables() {
    const Address bias = module_at(address_of(own_file)).bias;
    const host::ElfFile elf{host::map_file(own_file)};
    for (const auto& [entry, name] : elf.symbols()) {
      const bool is_defined = elf.section(entry.st_shndx).sh_type != SHT_NULL;
      if (entry.st_size != 0 && is_defined && ELF64_ST_TYPE(entry.st_info) == STT_OBJECT)
        push_back({{bias + entry.st_value, entry.st_size}, name});
    }
    if (empty()) {
      std::fputs("hipcheck: cannot read this program's symbols; do not strip it\n", stderr);
      std::_Exit(3);
    }
    std::sort(begin(), end(), [](const Symbol& a, const Symbol& b) { return a.begin < b.begin; });
  }
};

}  // namespace

std::string name_of_symbol(const char* mangled_name) {
  // A plain name such as `f` would pass for the code of a type.
  char* const demangled = mangled_name[0] == '_'
                              ? abi::__cxa_demangle(mangled_name, nullptr, nullptr, nullptr)
                              : nullptr;
  const std::string full = demangled != nullptr ? demangled : mangled_name;
  std::free(demangled);
  return full.substr(full.rfind(':') + 1);
}

const std::vector<Symbol>& program_variables() { return lasting<Variables>(); }

Module module_at(Address address) {
  Dl_info place;
  link_map* loaded = nullptr;
  if (dladdr1(pointer_to(address), &place, reinterpret_cast<void**>(&loaded), RTLD_DL_LINKMAP) == 0)
    return {};
  return {address_of(place.dli_fbase), loaded->l_addr,
          *loaded->l_name != '\0' ? loaded->l_name : own_file};
}

bool is_mapped(Address address) {
  const auto page = static_cast<Address>(sysconf(_SC_PAGESIZE));
  unsigned char resident = 0;
  return mincore(pointer_to(address / page * page), 1, &resident) == 0;
}

}  // namespace hipladder::checker
