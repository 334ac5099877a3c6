#include "common/keys/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <optional>
#include <random>
#include <utility>

#include "common/keys/excerpt.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& path, int cause, std::string_view step = "") {
  const bool bad_path = cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == ELOOP ||
                        cause == ENAMETOOLONG || cause == EACCES || cause == EPERM ||
                        cause == EROFS || cause == EBADF || cause == ENXIO;
  throw Error(
      bad_path ? ExitCode::bad_input : ExitCode::runtime_failure,
      fmt::format("cannot write {}: {}{}", path == "-" ? "standard output" : printable(path), step,
                  std::strerror(cause)));
}

/// Where the bytes for a path go. With neither `descriptor` nor `is_device`, it is by rename.
struct Destination {
  std::optional<int> descriptor;  // already open in this process
  bool is_device = false;         // or a pipe
  fs::path target;
};

Destination find_destination(const std::string& path) {
  if (path.empty()) refuse("the output path is empty");
  if (path == "-") return {STDOUT_FILENO, false, {}};

  struct stat status {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (!exists && errno != ENOENT) fail(path, errno);
  if (exists && S_ISDIR(status.st_mode)) fail(path, EISDIR);

  fs::path target = path;
  std::error_code ignored;
  while (fs::is_symlink(target, ignored)) {
    // /dev/stdout may lead to a file that the shell is appending to, which a rename would lose.
    if (fs::equivalent(target.parent_path(), "/proc/self/fd", ignored)) {
      return {std::stoi(target.filename()), false, {}};
    }
    target = target.parent_path() / fs::read_symlink(target);
  }

  // A rename would replace even a read-only file.
  if (exists && access(path.c_str(), W_OK) != 0) fail(path, errno);
  return {std::nullopt, exists && !S_ISREG(status.st_mode), target};
}

/// The temporary files that exist, for a signal's handler. A job has two outputs at the most.
std::atomic<const char*> temporaries[4];

void replace_temporary(const char* old, const char* next) {
  for (auto& slot : temporaries) {
    if (const char* found = old; slot.compare_exchange_strong(found, next)) return;
  }
}

void remove_temporaries_on_signals() {
  struct sigaction action {};
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int signal) {
    for (const char* path : temporaries) {
      if (path != nullptr) unlink(path);
    }
    raise(signal);
  };
  for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGXCPU}) {
    struct sigaction old {};
    sigaction(signal, nullptr, &old);
    if (old.sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);  // nohup's stays ignored.
  }
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : path_(path) {
  const Destination destination = find_destination(path);
  target_ = destination.target;
  if (destination.descriptor) {
    descriptor_ = fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0);
  } else if (destination.is_device) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    create_temporary();
  }
  if (descriptor_ < 0) fail(path_, errno);
}

OutputFile::OutputFile(std::string path, int descriptor)
    : path_(std::move(path)), descriptor_(descriptor) {}

void OutputFile::create_temporary() {
  struct stat old {};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  const fs::path folder = fs::path(target_).parent_path();
  remove_temporaries_on_signals();
  temporary_ = folder / fmt::format(".hipladder-{}-{:x}", getpid(), std::random_device()());
  replace_temporary(nullptr, temporary_.c_str());
  descriptor_ =
      open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  if (descriptor_ < 0) {
    replace_temporary(temporary_.c_str(), nullptr);
    fail(path_, errno, "no file can be made in its folder: ");
  }
  if (replaces) {
    // Either may be refused: only root can give a file away, and some file systems have no modes.
    const uid_t owner = geteuid() == 0 ? old.st_uid : geteuid();
    [[maybe_unused]] const int refused = fchown(descriptor_, owner, old.st_gid);
    fchmod(descriptor_, old.st_mode & 0777);
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
  replace_temporary(temporary_.c_str(), nullptr);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(path_, errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::finish() {
  if (descriptor_ < 0) return;
  // The old file may be the only copy of the input, so the new one reaches the disk first.
  if (!temporary_.empty() && fsync(descriptor_) != 0) fail(path_, errno);
  if (close(std::exchange(descriptor_, -1)) != 0) fail(path_, errno);
}

void OutputFile::commit() {
  finish();
  if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail(path_, errno);
  replace_temporary(temporary_.c_str(), nullptr);
  temporary_.clear();
}

void OutputFile::write_part(const std::string& path, const std::string& temporary,
                            std::size_t offset, std::string_view bytes) {
  const int descriptor = open(temporary.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW);
  if (descriptor < 0) fail(path, errno, "all who write it must see one and the same folder: ");
  OutputFile part(path, descriptor);
  if (lseek(descriptor, static_cast<off_t>(offset), SEEK_SET) < 0) fail(path, errno);
  part.write(bytes);
  if (fsync(descriptor) != 0) fail(path, errno);
  part.finish();
}

bool OutputFile::has_temporary(const std::string& path) {
  const Destination destination = find_destination(path);
  return !destination.descriptor && !destination.is_device;
}

void OutputFile::check(const std::string& path) {
  // Opening and closing a named pipe would tell its reader that the output had ended.
  if (!find_destination(path).is_device) const OutputFile trial(path);
}

bool OutputFile::is_same(const std::string& first, const std::string& second) {
  const Destination a = find_destination(first);
  const Destination b = find_destination(second);
  if (a.descriptor || b.descriptor) return a.descriptor == b.descriptor;
  if (a.is_device) return false;
  return fs::weakly_canonical(fs::absolute(a.target)) ==
         fs::weakly_canonical(fs::absolute(b.target));
}

}  // namespace hipladder
