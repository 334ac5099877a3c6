#include "image.hpp"

#include <cxxabi.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "platforms/host/elf.hpp"

namespace hipladder::checker {
namespace {

dl_phdr_info main_module() {
  dl_phdr_info found{};
  const auto take_first = [](dl_phdr_info* module, std::size_t, void* first) {
    *static_cast<dl_phdr_info*>(first) = *module;
    return 1;
  };
  dl_iterate_phdr(take_first, &found);
  return found;
}

Image read_image() {
  Image result;
  result.load_address = main_module().dlpi_addr;
  const host::ElfFile elf{host::map_file("/proc/self/exe")};
  for (const auto& [entry, name] : elf.symbols()) {
    const Elf64_Shdr section = elf.section(entry.st_shndx);
    if (entry.st_size == 0 || section.sh_type == SHT_NULL) continue;
    if (ELF64_ST_TYPE(entry.st_info) == STT_OBJECT)
      result.variables.push_back({{result.load_address + entry.st_value, entry.st_size}, name});
  }
  if (result.variables.empty()) {
    std::fputs("hipcheck: cannot read this program's symbols; do not strip it\n", stderr);
    std::_Exit(3);
  }
  std::sort(result.variables.begin(), result.variables.end(),
            [](const Symbol& a, const Symbol& b) { return a.begin < b.begin; });
  return result;
}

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

const Image& image() {
  static const Image* const instance = new Image(read_image());
  return *instance;
}

bool is_mapped(Address address) {
  const auto page = static_cast<Address>(sysconf(_SC_PAGESIZE));
  unsigned char resident = 0;
  return mincore(pointer_to(address / page * page), 1, &resident) == 0;
}

}  // namespace hipladder::checker
