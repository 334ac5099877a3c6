// Reads 64-bit ELF files: this program, its libraries, and AMD's code objects.
#pragma once

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

namespace hipladder::host {

/// A view of a file that may be damaged. Whatever would lie outside it is empty, or zero.
struct ElfFile {
  std::string_view bytes;
  Elf64_Ehdr header = read<Elf64_Ehdr>(bytes, 0);

  [[nodiscard]] bool is_for_amd_gpu() const {
    return bytes.substr(0, SELFMAG) == ELFMAG && header.e_machine == EM_AMDGPU;
  }

  /// To the end of its two tables, which is the whole of a linked file. A sum may wrap around.
  [[nodiscard]] std::size_t size() const {
    return std::max({sizeof header, header.e_phoff, header.e_shoff,
                     header.e_phoff + header.e_phnum * sizeof(Elf64_Phdr),
                     header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr)});
  }

  [[nodiscard]] Elf64_Shdr section(unsigned index) const {
    if (index >= header.e_shnum) return {};
    return read<Elf64_Shdr>(bytes, header.e_shoff + index * sizeof(Elf64_Shdr));
  }

  /// The contents of the first note of this type.
  [[nodiscard]] std::string_view note(unsigned type) const {
    const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
    for (unsigned i = 0; i < header.e_shnum; ++i) {
      const std::string_view notes = contents(i, SHT_NOTE);
      for (std::size_t at = 0; at < notes.size();) {
        const auto entry = read<Elf64_Nhdr>(notes, at);
        at += sizeof entry + padded(entry.n_namesz);
        if (entry.n_type == type) return slice(notes, at, entry.n_descsz);
        at += padded(entry.n_descsz);
      }
    }
    return {};
  }

  /// Each entry with its name. A stripped file has none.
  [[nodiscard]] std::vector<std::pair<Elf64_Sym, const char*>> symbols() const {
    std::vector<std::pair<Elf64_Sym, const char*>> found;
    for (unsigned i = 0; i < header.e_shnum; ++i) {
      const std::string_view names = contents(section(i).sh_link, SHT_STRTAB);
      const std::string_view entries = contents(i, SHT_SYMTAB);
      for (std::size_t at = 0; at < entries.size(); at += sizeof(Elf64_Sym)) {
        const auto entry = read<Elf64_Sym>(entries, at);
        if (entry.st_name >= names.size() || names.back() != '\0') continue;
        found.emplace_back(entry, &names[entry.st_name]);
      }
    }
    return found;
  }

  /// The bytes of each variable, by its symbol.
  [[nodiscard]] std::map<std::string_view, std::string_view> objects() const {
    std::map<std::string_view, std::string_view> found;
    for (const auto& [entry, name] : symbols()) {
      const Elf64_Addr start = entry.st_value - section(entry.st_shndx).sh_addr;
      found[name] = slice(contents(entry.st_shndx, SHT_PROGBITS), start, entry.st_size);
    }
    return found;
  }
  [[nodiscard]] std::string_view contents_of(std::string_view symbol) const {
    return objects()[symbol];
  }

 private:
  static std::string_view slice(std::string_view whole, std::size_t at, std::size_t size) {
    return at <= whole.size() && size <= whole.size() - at ? whole.substr(at, size) : "";
  }

  template <typename T>
  static T read(std::string_view whole, std::size_t at) {
    T value{};
    slice(whole, at, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  [[nodiscard]] std::string_view contents(unsigned index, unsigned type) const {
    const Elf64_Shdr found = section(index);
    return found.sh_type == type ? slice(bytes, found.sh_offset, found.sh_size) : "";
  }
};

/// What hipcc makes of the code objects of several GPUs, plain or compressed.
inline bool is_offload_bundle(std::string_view file) {
  return file.rfind("__CLANG_OFFLOAD_BUNDLE__", 0) == 0 || file.rfind("CCOB", 0) == 0;
}

/// A file's bytes until munmap, or none. Only the pages that are read cost time.
inline std::string_view map_file(const char* path) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  const std::size_t size = lseek(file, 0, SEEK_END);
  auto* const bytes = static_cast<char*>(mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0));
  close(file);
  return {bytes, bytes == MAP_FAILED ? 0 : size};
}

}  // namespace hipladder::host
