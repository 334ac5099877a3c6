#include "common/keys/key_files.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <list>
#include <memory>
#include <new>

#include "common/keys/excerpt.hpp"
#include "common/keys/input_file.hpp"
#include "common/keys/npy_file.hpp"
#include "common/keys/npy_header.hpp"
#include "common/keys/output_file.hpp"
#include "common/keys/text_file.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {
namespace {

KeySource open_any(InputFile& file, const std::string& path, const ReadOptions& options) {
  if (options.by_parts && !file.bytes_left()) {
    throw BadContent("only a regular file can be read by parts; save the keys as a .npy file");
  }
  if (file.starts_with("PK\3\4") || file.starts_with("PK\5\6")) {
    throw BadContent(
        "this is a zip archive, such as NumPy's .npz of several arrays or a spreadsheet's .xlsx; "
        "save one array as .npy, or the sheet as CSV");
  }
  // An array that was cut short may lack even its first bytes.
  const bool is_npy =
      file.starts_with(npy::magic.substr(0, 1)) || (is_npy_path(path) && file.bytes_left() == 0U);
  if (!is_npy && options.by_parts) {
    throw BadContent(
        "only a NumPy array can be read by parts; bitonic_sort turns text into one, with --output "
        "FILE.npy");
  }
  if (!is_npy) return text::open(file, options);
  if (options.column) throw BadContent("--column reads a table in text, not a NumPy array");
  return npy::open(file, options);
}

/// One key a line, in the fewest digits that read back exactly.
void write_text(OutputFile& file, const Keys& keys) {
  std::string piece;
  const auto write_each = [&](const auto& typed) {
    for (const auto key : typed) {
      fmt::format_to(std::back_inserter(piece), "{}\n", key);
      if (piece.size() >= 1 << 20) file.write(std::exchange(piece, {}));
    }
  };
  std::visit(write_each, keys);
  file.write(piece);
}

/// Runs `step`, and gives the file's name to what it throws.
template <typename Step>
auto naming(const InputFile& file, Step step) {
  try {
    return step();
  } catch (const BadContent& fault) {
    refuse(file.name() + ": " + fault.what());
  } catch (const std::bad_alloc&) {
    throw Error(ExitCode::runtime_failure,
                file.name() + ": not enough memory to read it; free some, or give fewer keys");
  }
}

}  // namespace

KeySource open_keys(const std::string& path, const ReadOptions& options) {
  const auto file = std::make_shared<InputFile>(path);
  KeySource source = naming(*file, [&] { return open_any(*file, path, options); });
  source.read = [file, read = std::move(source.read)](Part part) {
    return naming(*file, [&] { return read(part); });
  };
  return source;
}

void write_key_files(const std::vector<KeyFile>& files) {
  std::list<OutputFile> written;
  for (const auto& [path, keys, shape] : files) {
    OutputFile& file = written.emplace_back(path);
    if (is_npy_path(path)) {
      npy::write(file, keys, shape);
    } else {
      write_text(file, keys);
    }
    file.finish();
  }
  for (OutputFile& file : written) file.commit();
}

bool ends_with(const std::string& path, std::string_view suffix) {
  return path.size() >= suffix.size() &&
         strncasecmp(&path[path.size() - suffix.size()], suffix.data(), suffix.size()) == 0;
}

bool is_npy_path(const std::string& path) { return ends_with(path, ".npy"); }

void check_output(const std::string& path) {
  for (const char* archive : {".npz", ".xlsx"}) {
    if (!ends_with(path, archive)) continue;
    refuse(printable(path) + ": no zip archive is written; use .npy, or .txt for text");
  }
  OutputFile::check(path);
}

}  // namespace hipladder
