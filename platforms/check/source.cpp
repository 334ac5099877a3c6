#include "source.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <execinfo.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <unordered_map>

namespace hipladder::checker {
namespace {

bool is_library_frame(const Frame& frame) {
  const auto has = [&](const char* part) { return frame.file.find(part) != std::string::npos; };
  return frame.file.rfind("/usr/include/", 0) == 0 || has("/include/c++/") || has("/hip/cpu/") ||
         has("/hip/hip_") || has("/lib/clang/") || is_rocprim_file(frame.file);
}

/// Appends the function that holds `address`, and then those inlined into it there.
bool find_functions(Dwarf_Die parent, Dwarf_Addr address, std::vector<Dwarf_Die>& found) {
  Dwarf_Die die;
  if (dwarf_child(&parent, &die) != 0) return false;
  do {
    const int tag = dwarf_tag(&die);
    if ((tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) &&
        dwarf_haspc(&die, address) == 1) {
      found.push_back(die);
      find_functions(die, address, found);
      return true;
    }
    // A lambda is described inside its function, though its code lies elsewhere.
    if (tag != DW_TAG_inlined_subroutine && find_functions(die, address, found)) return true;
  } while (dwarf_siblingof(&die, &die) == 0);
  return false;
}

Dwarf_Word number_of(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &value);
  return value;
}

/// A relative path starts where the compiler ran, which need not be where the program does.
std::string path_from_here(Dwarf_Die& unit, const char* file) {
  Dwarf_Attribute attribute;
  const char* const folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  const bool is_elsewhere = file[0] != '/' && folder != nullptr && access(file, F_OK) != 0;
  return short_path(is_elsewhere ? std::string(folder) + "/" + file : file);
}

Frames look_up_in(Dwarf_Die unit, Dwarf_Addr address) {
  Dwarf_Line* const row = dwarf_getsrc_die(&unit, address);
  Dwarf_Files* files = nullptr;
  if (row == nullptr || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};
  const char* file = dwarf_linesrc(row, nullptr, nullptr);
  int line = 0;
  dwarf_lineno(row, &line);

  std::vector<Dwarf_Die> functions;
  find_functions(unit, address, functions);
  Frames frames;
  for (; !functions.empty() && file != nullptr; functions.pop_back()) {
    Dwarf_Die& function = functions.back();
    const char* const name = dwarf_diename(&function);
    frames.push_back({path_from_here(unit, file), line, name != nullptr ? name : ""});
    file = dwarf_filesrc(files, number_of(function, DW_AT_call_file), nullptr, nullptr);
    line = static_cast<int>(number_of(function, DW_AT_call_line));
  }
  if (frames.empty() && file != nullptr) frames.push_back({path_from_here(unit, file), line, ""});
  return frames;
}

/// Only that of the program and its code objects, which are the files in /proc.
Dwarf* debug_information(const std::string& file) {
  const auto [entry, is_new] = lasting<std::unordered_map<std::string, Dwarf*>>().try_emplace(file);
  if (is_new && file.rfind("/proc/", 0) == 0)
    entry->second = dwarf_begin(open(file.c_str(), O_RDONLY | O_CLOEXEC), DWARF_C_READ);
  return entry->second;
}

const Frames& look_up(Address return_address) {
  const auto [entry, is_new] =
      lasting<std::unordered_map<Address, Frames>>().try_emplace(return_address);
  if (!is_new) return entry->second;
  const Module module = module_at(return_address);
  Dwarf* const dwarf = debug_information(module.file);
  if (dwarf == nullptr) return entry->second;

  const Dwarf_Addr address = return_address - 1 - module.bias;
  Dwarf_CU* cursor = nullptr;
  Dwarf_Die unit;
  while (entry->second.empty() &&
         dwarf_get_units(dwarf, cursor, &cursor, nullptr, nullptr, &unit, nullptr) == 0) {
    if (dwarf_haspc(&unit, address) == 1) entry->second = look_up_in(unit, address);
  }
  return entry->second;
}

void append_user_frames(Address address, Frames& frames) {
  for (const Frame& frame : look_up(address)) {
    if (!is_library_frame(frame)) frames.push_back(frame);
  }
}

/// rocPRIM's line, if the call is its own and not that of a function which the user gave it.
const Frame* rocprim_frame(Address address) {
  for (const Frame& frame : look_up(address)) {
    if (is_rocprim_file(frame.file)) return &frame;
    if (!is_library_frame(frame)) break;
  }
  return nullptr;
}

}  // namespace

bool is_rocprim_file(std::string_view path) {
  const auto has = [&](const char* part) { return path.find(part) != std::string::npos; };
  return has("include/rocprim/") || has("include/hipcub/");
}

bool is_in_rocprim(Address address) { return rocprim_frame(address) != nullptr; }

CallStack CallStack::here() {
  CallStack stack;
  stack.depth_ = backtrace(stack.returns_.data(), static_cast<int>(stack.returns_.size()));
  return stack;
}

Address CallStack::fingerprint() const {
  Address sum = 0;
  for (int i = 0; i < depth_; ++i) sum = sum * 31 + address_of(returns_[i]);
  return sum;
}

Frames CallStack::frames(bool only_kernels) const {
  // The checker and the scheduler have no debug information.
  const auto has_line = [&](int i) { return !look_up(address_of(returns_[i])).empty(); };
  int end = only_kernels ? 1 : depth_;
  while (end < depth_ && (has_line(end) || !has_line(end - 1))) ++end;
  Frames frames;
  for (int i = 0; i < end; ++i) append_user_frames(address_of(returns_[i]), frames);
  for (int i = 0; i < end && frames.empty(); ++i) {
    if (const Frame* const frame = rocprim_frame(address_of(returns_[i]))) frames = {*frame};
  }
  return frames;
}

Frames frames_at(Address address) {
  Frames frames;
  append_user_frames(address, frames);
  return frames.empty() ? look_up(address) : frames;
}

std::string source_line(const std::string& file, int line) {
  std::ifstream stream(file);
  std::string text;
  while (line > 0 && std::getline(stream, text)) --line;
  return line == 0 ? text : "";
}

std::string short_path(std::string path) {
  char folder[PATH_MAX];
  if (getcwd(folder, sizeof folder) == nullptr) return path;
  for (const std::string& prefix : {std::string(folder) + "/", std::string("./")}) {
    if (path.rfind(prefix, 0) == 0) path.erase(0, prefix.size());
  }
  return path;
}

}  // namespace hipladder::checker
