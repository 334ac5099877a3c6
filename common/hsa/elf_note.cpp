#include "common/hsa/elf_note.hpp"

#include <elf.h>

#include <cstdint>
#include <cstring>

#include "common/error.hpp"

namespace hipladder::hsa {
namespace {

// From LLVM's "User Guide for AMDGPU Backend".
constexpr unsigned amdgpu_machine = 224;
constexpr unsigned metadata_note_type = 32;
constexpr unsigned abi_of_version_4 = 2;

[[noreturn]] void refuse(const std::string& reason) { throw Error(ExitCode::bad_input, reason); }

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) refuse("is cut short or damaged");
  return bytes.substr(offset, size);
}

template <typename T>
T read(std::string_view bytes, std::uint64_t offset) {
  T value;
  std::memcpy(&value, slice(bytes, offset, sizeof(T)).data(), sizeof(T));
  return value;
}

Elf64_Ehdr checked_header(std::string_view file) {
  const auto starts_with = [&](std::string_view magic) { return file.rfind(magic, 0) == 0; };
  if (starts_with("__CLANG_OFFLOAD_BUNDLE__") || starts_with("CCOB")) {
    refuse("is a bundle of code objects; compile it with --no-gpu-bundle-output");
  }
  if (!starts_with(ELFMAG) || read<Elf64_Ehdr>(file, 0).e_machine != amdgpu_machine) {
    refuse(
        "is not a code object for an AMD GPU; make one with hipcc --offload-arch=TARGET "
        "--cuda-device-only --no-gpu-bundle-output -c");
  }
  const auto header = read<Elf64_Ehdr>(file, 0);
  if (header.e_type != ET_DYN) refuse("is not linked; link it with ld.lld -shared");
  if (header.e_ident[EI_ABIVERSION] < abi_of_version_4) {
    refuse("is older than code object version 4; compile it again");
  }
  // The runtime's loader trusts these, and they come last in the file.
  slice(file, header.e_shoff, std::uint64_t{header.e_shnum} * header.e_shentsize);
  return header;
}

}  // namespace

std::string_view metadata_note(std::string_view file) {
  const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
  const Elf64_Ehdr header = checked_header(file);
  for (unsigned i = 0; i < header.e_phnum; ++i) {
    const auto segment = read<Elf64_Phdr>(file, header.e_phoff + i * sizeof(Elf64_Phdr));
    if (segment.p_type != PT_NOTE) continue;

    const std::string_view notes = slice(file, segment.p_offset, segment.p_filesz);
    for (std::uint64_t offset = 0; offset < notes.size();) {
      const auto note = read<Elf64_Nhdr>(notes, offset);
      offset += sizeof(note) + padded(note.n_namesz);
      if (note.n_type == metadata_note_type) return slice(notes, offset, note.n_descsz);
      offset += padded(note.n_descsz);
    }
  }
  refuse("has no metadata note to describe its kernels");
}

}  // namespace hipladder::hsa
