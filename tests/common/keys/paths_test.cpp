#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>

#include "common/keys/output_file.hpp"
#include "platforms/host/overwriting.hpp"
#include "tests/common/keys/key_file_test.hpp"

namespace hipladder {
namespace {

namespace fs = std::filesystem;
using testing::StartsWith;
using KeyPath = KeyFileTest;

KeyArray one_and_two() { return {std::vector<std::int32_t>{1, 2}, {2}}; }

std::ptrdiff_t files_here() { return std::distance(fs::directory_iterator("."), {}); }

TEST_F(KeyPath, NamesAnInputThatCannotBeRead) {
  EXPECT_EQ(reading_of("no\nfile"), "exit 2: cannot read no\\x0afile: No such file or directory");
  EXPECT_EQ(reading_of("."), "exit 2: cannot read .: Is a directory");
  EXPECT_EQ(reading_of(""), "exit 2: the input path is empty");
  EXPECT_THAT(reading_of("/dev/zero"), StartsWith("exit 2: /dev/zero: not UTF-8 text"));
}

TEST_F(KeyPath, RefusesABadOutputPathEarlyAndLate) {
  put("file", "");
  fs::create_symlink("loop", "loop");
  const std::pair<std::string, std::string> cases[] = {
      {"", "the output path is empty"},
      {".", "cannot write .: Is a directory"},
      {"missing/keys", "cannot write missing/keys: no file can be made in its folder: No such"},
      {"missing/", "cannot write missing/: no file can be made in its folder: No such"},
      {"file/keys", "cannot write file/keys: Not a directory"},
      {"loop", "cannot write loop: Too many levels of symbolic links"},
  };
  for (const auto& row : cases) {
    const auto refusal = StartsWith("exit 2: " + row.second);
    EXPECT_THAT(failure_of([&] { check_output(row.first); }), refusal);
    EXPECT_THAT(failure_of([&] { write_keys(row.first, one_and_two()); }), refusal);
  }
  EXPECT_EQ(files_here(), 2);
}

TEST_F(KeyPath, RefusesAReadOnlyFile) {
  if (geteuid() == 0) GTEST_SKIP() << "root may write any file";
  fs::permissions(put("keys", "old"), fs::perms::owner_read);
  EXPECT_EQ(failure_of([] { write_keys("keys", one_and_two()); }),
            "exit 2: cannot write keys: Permission denied");
}

TEST_F(KeyPath, ChangesNothingUntilTheCommit) {
  check_output("new");
  check_output(put("keys", "old"));
  OutputFile("keys").write("abandoned");
  EXPECT_EQ(files_here(), 1);

  OutputFile file("keys");
  file.write("new");
  EXPECT_EQ(bytes_of("keys"), "old");
  file.commit();
  EXPECT_EQ(bytes_of("keys"), "new");
  EXPECT_EQ(files_here(), 1);
}

TEST_F(KeyPath, LeavesTheOldFileWholeWhenSpaceRunsOut) {
  put("keys", "old");
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit two_bytes{2, usual.rlim_max};
  const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &two_bytes);
  const std::string failure = failure_of([] { write_keys("keys", one_and_two()); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usual_handler);

  EXPECT_EQ(failure, "exit 3: cannot write keys: File too large");
  EXPECT_EQ(bytes_of("keys"), "old");
  EXPECT_EQ(files_here(), 1);
}

TEST_F(KeyPath, LeavesNothingWhenASignalEndsTheWriting) {
  put("keys", "old");
  const auto write_until = [](int signal, void (*action)(int)) {
    std::signal(signal, action);
    OutputFile keys("keys");
    OutputFile indices("indices");
    keys.write("new");
    std::raise(signal);
    keys.commit();
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    EXPECT_EXIT(write_until(signal, SIG_DFL), testing::KilledBySignal(signal), "");
    EXPECT_EQ(bytes_of("keys"), "old");
    EXPECT_EQ(files_here(), 1);
  }
  EXPECT_EXIT((write_until(SIGHUP, SIG_IGN), _exit(0)), testing::ExitedWithCode(0), "");
  EXPECT_EQ(bytes_of("keys"), "new");
}

TEST_F(KeyPath, KnowsAnInputByAnyName) {
  put("input", "1");
  put("other", "1");
  fs::create_symlink("input", "soft");
  fs::create_hard_link("input", "hard");
  const auto outcome = [](const char* input, const std::string& output) {
    return failure_of([&] { refuse_to_overwrite(input, "-o", output); });
  };
  ASSERT_NE(std::freopen("input", "r", stdin), nullptr);
  for (const char* input : {"input", "soft", "-"}) {
    for (const std::string output : {"input", "./input", "soft", "hard"}) {
      EXPECT_THAT(outcome(input, output), StartsWith("exit 2: -o would overwrite " + output));
    }
    for (const char* output : {"other", "new", "-"}) EXPECT_EQ(outcome(input, output), "no error");
  }
  EXPECT_EQ(outcome("/dev/null", "/dev/null"), "no error");
}

TEST_F(KeyPath, KeepsPermissionsAndGivesANewFileTheUsualOnes) {
  fs::permissions(put("keys", "old"), fs::perms(0750));
  write_keys("keys", one_and_two());
  EXPECT_EQ(fs::status("keys").permissions(), fs::perms(0750));

  write_keys("new", one_and_two());
  EXPECT_EQ(fs::status("new").permissions(), fs::status(put("usual", "")).permissions());
}

TEST_F(KeyPath, WritesThroughLinksWhetherOrNotTheirTargetExists) {
  fs::create_directory("folder");
  fs::create_symlink("folder/inner", "outer");
  fs::create_symlink("keys", "folder/inner");
  write_keys("outer", {std::vector<float>{7}, {1}});
  EXPECT_EQ(bytes_of("folder/keys"), "7\n");
  write_keys("outer", one_and_two());
  EXPECT_EQ(bytes_of("folder/keys"), "1\n2\n");
  EXPECT_TRUE(fs::is_symlink("outer") && fs::is_symlink("folder/inner"));
}

TEST_F(KeyPath, GoesThroughAPipeDirectly) {
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  check_output("pipe");  // would block if it opened the pipe, which has no reader yet
  std::thread writer([] { write_keys("pipe", one_and_two()); });
  EXPECT_EQ(reading_of("pipe"), "i64 1 2");
  writer.join();
  EXPECT_TRUE(fs::is_fifo("pipe"));
}

TEST_F(KeyPath, AppendsToAnOpenDescriptorInsteadOfReplacingItsFile) {
  const int log = open(put("log", "before\n").c_str(), O_WRONLY | O_APPEND);
  write_keys("/dev/fd/" + std::to_string(log), one_and_two());
  close(log);
  EXPECT_EQ(bytes_of("log"), "before\n1\n2\n");
}

TEST_F(KeyPath, TakesADashForTheStandardStreams) {
  ASSERT_NE(std::freopen(put("input", "3\nabc").c_str(), "r", stdin), nullptr);
  EXPECT_EQ(reading_of("-"), "exit 2: standard input: line 2: `abc` is not a number");

  testing::internal::CaptureStdout();
  check_output("-");
  write_keys("-", one_and_two());
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "1\n2\n");
}

}  // namespace
}  // namespace hipladder
