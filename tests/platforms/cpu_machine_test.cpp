// What the CPU runtime takes from the machine: its limits.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "platforms/host/limits.hpp"

namespace hipladder {
namespace {

TEST(Cgroups, TheTightestLimitOfEitherVersionCounts) {
  const std::filesystem::path root = testing::TempDir() + "cgroups" + std::to_string(getpid());
  const auto write = [&](const char* file, const char* text) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  };
  write("version2", "0::/outer/inner\n");
  write("outer/memory.max", "5000\n");
  write("outer/cpu.max", "max 100000\n");
  write("outer/inner/memory.max", "max\n");
  write("outer/inner/cpu.max", "250000 100000\n");
  const hipladder::host::CgroupLimits version2 =
      hipladder::host::read_cgroup_limits(root / "version2", root);
  EXPECT_EQ(version2.memory_bytes, 5000);
  EXPECT_EQ(version2.cores, 3);

  // Inside a container, the group's own files are at the top of the mount.
  write("version1", "4:memory:/docker/abc\n1:cpu,cpuacct:/\n");
  write("memory/memory.limit_in_bytes", "7000\n");
  write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  const hipladder::host::CgroupLimits version1 =
      hipladder::host::read_cgroup_limits(root / "version1", root);
  EXPECT_EQ(version1.memory_bytes, 7000);
  EXPECT_EQ(version1.cores, UINT64_MAX);
  std::filesystem::remove_all(root);
}

}  // namespace
}  // namespace hipladder
