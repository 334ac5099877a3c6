#include "tools/grade/sandbox.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "platforms/cpu/hipcc-cpu/settings.hpp"
#include "tools/grade/caps.hpp"
#include "tools/grade/exercise.hpp"

namespace hipladder::grade {
namespace {

namespace fs = std::filesystem;
using namespace hipcc;

constexpr const char* toolchain_inside = "/hipladder";
constexpr const char* folder_inside = "/submission";
constexpr std::uint64_t temporary_bytes = 128 * mebibyte;

fs::path build_folder() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

/// What a compiler and its programs need of the system.
std::vector<fs::path> system_paths() {
  std::vector<fs::path> paths{"/etc/alternatives", "/etc/ld.so.cache"};
  for (const char* name : {"bin", "include", "lib", "lib64", "libexec"}) {
    for (const fs::path prefix : {"/", "/usr"}) paths.push_back(prefix / name);
  }
  paths.emplace_back("/usr/local/lib");
  // These two may have come from conda or from AMD.
  const fs::path llvm = fs::weakly_canonical(clang_path).parent_path().parent_path();
  if (llvm != "/usr" && !starts_with(llvm.string(), "/usr/lib")) paths.push_back(llvm);
  if (!starts_with(hsa_headers, "/usr/include")) paths.push_back(fs::path(hsa_headers) / "hsa");
  return paths;
}

/// Shows the system's paths, and covers any private folder that lies within them.
Words system_flags(const std::vector<fs::path>& private_folders) {
  Words flags;
  Words covers;
  for (const fs::path& path : system_paths()) {
    flags = flags + Words{"--ro-bind-try", path, path};
    const std::string real = fs::weakly_canonical(path) / "";
    for (const fs::path& folder : private_folders) {
      const std::string within = fs::weakly_canonical(folder) / "";
      if (!starts_with(within, real) || !fs::exists(within)) continue;
      const std::string shown = path / within.substr(real.size());
      if (std::count(covers.begin(), covers.end(), shown) == 0)
        covers = covers + Words{"--size", "4096", "--tmpfs", shown};
    }
  }
  return flags + covers;
}

/// The compiler and the checker, and nothing else of the build folder or the checkout.
Words toolchain_flags() {
  const fs::path headers = header_folder;
  const fs::path libraries = library_folder;
  Words flags;
  for (const fs::path& part :
       {fs::path("bin/hipcheck"), fs::path("bin/hipcc-cpu"), headers / "cpu", headers / "cuda",
        libraries / "hipladder", libraries / "libhipladder_checker.a",
        libraries / "libhipladder_checked_hsa.a", libraries / "libhipladder_judge.a"}) {
    flags = flags + Words{"--ro-bind-try", build_folder() / part, toolchain_inside / part};
  }
  return flags;
}

}  // namespace

Sandbox::Sandbox(bool is_trusted, const std::vector<fs::path>& submissions)
    : is_trusted_(is_trusted) {
  if (is_trusted) return;
  std::vector<fs::path> private_folders{checkout, build_folder(), fs::temp_directory_path()};
  if (const char* const home = std::getenv("HOME")) private_folders.emplace_back(home);
  for (const fs::path& file : submissions)
    private_folders.push_back(fs::canonical(file).parent_path());
  flags_ = Words{"bwrap",
                 "--unshare-all",
                 "--unshare-user",
                 "--disable-userns",
                 "--cap-drop",
                 "ALL",
                 "--die-with-parent",
                 "--new-session",
                 "--proc",
                 "/proc",
                 "--dev",
                 "/dev"} +
           system_flags(private_folders) + toolchain_flags();
  try_out();
}

Words Sandbox::prefix(const fs::path& folder) const {
  if (is_trusted_) return {};
  const fs::path there = folder_inside;
  return flags_ + Words{"--ro-bind", folder, there} +
         Words{"--bind", folder / records, there / records} +
         Words{"--size", std::to_string(temporary_bytes), "--tmpfs", there / temporary} +
         Words{"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", there / sources};
}

fs::path Sandbox::toolchain() const { return is_trusted_ ? build_folder() : toolchain_inside; }

fs::path Sandbox::inside(const fs::path& folder) const {
  return is_trusted_ ? folder : folder_inside;
}

void Sandbox::try_out() const {
  const TemporaryFolder work;
  const fs::path& folder = work.path();
  for (const char* name : {sources, temporary}) fs::create_directory(folder / name);
  std::ofstream(folder / records).flush();
  const Command command{prefix(folder) + Words{"/bin/true"}, {}, "/dev/null", folder / "errors"};
  std::string cause = "this Linux has no /proc/PID/task/TID/children, which the caps need\n";
  if (can_watch_processes()) {
    if (run_capped(command, folder, {60, 256 * mebibyte}).succeeded) return;
    cause = read_file(command.errors);
  }
  throw Error(ExitCode::runtime_failure,
              fmt::format("there is no sandbox here, so nothing was graded: {}"
                          "It takes bubblewrap 0.8 or later, and user namespaces. If you would run "
                          "these files yourself, with all your rights, give --trusted.",
                          cause));
}

}  // namespace hipladder::grade
