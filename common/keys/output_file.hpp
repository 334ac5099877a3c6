#pragma once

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
  /// Without a commit, discards what was written.
  ~OutputFile();

  /// Unbuffered, so give it large pieces.
  void write(std::string_view bytes);
  /// Does all of a commit but the rename, so that several files can fail before any is replaced.
  void finish();
  void commit();

  /// Throws what the constructor would, and changes nothing.
  static void check(const std::string& path);

  /// Whether two paths lead to one descriptor or regular file, even one that is not there yet.
  static bool is_same(const std::string& first, const std::string& second);

 private:
  void create_temporary();

  std::string path_;
  std::string target_;     // path_ with its symbolic links followed
  std::string temporary_;  // empty when writing directly, and once committed
  int descriptor_ = -1;
};

}  // namespace hipladder
