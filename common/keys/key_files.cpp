#include "common/keys/key_files.hpp"

#include <list>
#include <new>

#include "common/error.hpp"
#include "common/keys/input_file.hpp"
#include "common/keys/npy_file.hpp"
#include "common/keys/output_file.hpp"
#include "common/keys/text_file.hpp"

namespace hipladder {
namespace {

bool is_npy(std::string_view path) {
  constexpr std::string_view suffix = ".npy";
  return path.size() >= suffix.size() && path.substr(path.size() - suffix.size()) == suffix;
}

}  // namespace

KeyArray read_keys(const std::string& path, const ReadOptions& options) {
  InputFile file(path);
  try {
    return is_npy(path) ? npy::read(file, options) : text::read(file, options);
  } catch (const BadContent& fault) {
    throw Error(ExitCode::bad_input, file.name() + ": " + fault.what());
  } catch (const std::bad_alloc&) {
    throw Error(ExitCode::runtime_failure,
                file.name() + ": not enough memory to read it; free some, or give fewer keys");
  }
}

void write_keys(const std::string& path, const KeyArray& array) {
  write_key_files({{path, &array}});
}

void write_key_files(const std::vector<KeyFile>& files) {
  std::list<OutputFile> written;
  for (const auto& [path, array] : files) {
    OutputFile& file = written.emplace_back(path);
    if (is_npy(path)) {
      npy::write(file, *array);
    } else {
      text::write(file, array->keys);
    }
    file.finish();
  }
  for (OutputFile& file : written) file.commit();
}

void check_writable(const std::string& path) { OutputFile::check(path); }

}  // namespace hipladder
