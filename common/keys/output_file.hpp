#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hipladder {

/// Writes any bytes so that a failure leaves an existing file whole: they go to a temporary file
/// beside it, which commit() renames. The file keeps its permissions, and a symbolic link to it
/// stays a link. A pipe, a device and "-" (standard output) are written directly.
///
/// A bad path throws Error with ExitCode::bad_input; a full disk or the like, runtime_failure.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Without a commit, discards what was written. So does a signal such as Ctrl-C.
  ~OutputFile();

  /// Unbuffered, so give it large pieces.
  void write(std::string_view bytes);
  /// Does all of a commit but the rename, so that several files can fail before any is replaced.
  void finish();
  void commit();

  /// Where the bytes are until the commit. Empty for a path that is written directly.
  [[nodiscard]] const std::string& temporary() const { return temporary_; }

  /// Lets any process add to the `temporary` of an OutputFile for `path`, and waits for the disk.
  static void write_part(const std::string& path, const std::string& temporary, std::size_t offset,
                         std::string_view bytes);

  /// Whether `path` would get a temporary file.
  static bool has_temporary(const std::string& path);

  /// Throws what the constructor would, and changes nothing.
  static void check(const std::string& path);

  /// Whether two paths lead to one descriptor or regular file, even one that is not there yet.
  static bool is_same(const std::string& first, const std::string& second);

 private:
  OutputFile(std::string path, int descriptor);

  void create_temporary();

  std::string path_;
  std::string target_;     // path_ with its symbolic links followed
  std::string temporary_;  // empty when writing directly, and once committed
  int descriptor_ = -1;
};

/// Writes a whole file through an OutputFile.
inline void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace hipladder
