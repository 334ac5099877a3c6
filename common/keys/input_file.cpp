#include "common/keys/input_file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "common/keys/excerpt.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {
namespace {

int leave_open(std::FILE* /*stream*/) { return 0; }

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : printable(path)), stream_(stdin, leave_open) {
  if (path.empty()) refuse("the input path is empty");
  if (path != "-") stream_ = {std::fopen(path.c_str(), "rbe"), std::fclose};
  if (!stream_) fail();
}

std::optional<std::size_t> InputFile::bytes_left() const {
  struct stat status {};
  if (fstat(fileno(stream_.get()), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::max<off_t>(status.st_size - ftello(stream_.get()), 0) + looked_at_.size();
}

bool InputFile::starts_with(std::string_view bytes) {
  const std::string start = read(bytes.size());
  looked_at_.insert(0, start);
  return start == bytes;
}

std::string InputFile::read(std::size_t size) {
  constexpr std::size_t piece = 1 << 20;
  std::string bytes = looked_at_.substr(0, size);
  looked_at_.erase(0, size);
  while (bytes.size() < size && std::feof(stream_.get()) == 0) {
    const std::size_t had = bytes.size();
    bytes.resize(had + std::min(piece, size - had));
    const std::size_t got = std::fread(&bytes[had], 1, bytes.size() - had, stream_.get());
    if (std::ferror(stream_.get()) != 0) fail();
    bytes.resize(had + got);
  }
  return bytes;
}

std::string InputFile::read_utf8() {
  std::string text;
  for (std::string piece; !(piece = read(1 << 20)).empty(); text += piece) {
    if (piece.find('\0') != std::string::npos) require_utf8(text + piece);  // It may have no end.
    text.reserve(text.size() + piece.size() + bytes_left().value_or(0));
  }
  require_utf8(text);
  return text;
}

void InputFile::skip(std::size_t size) {
  const std::size_t seen = std::min(size, looked_at_.size());
  looked_at_.erase(0, seen);
  if (fseeko(stream_.get(), static_cast<off_t>(size - seen), SEEK_CUR) != 0) fail();
}

void InputFile::fail() const {
  const int cause = errno;
  refuse("cannot read " + name_ + ": " + std::strerror(cause));
}

}  // namespace hipladder
