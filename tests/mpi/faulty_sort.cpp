// bitonic_sort_mpi, in which rank 1 goes wrong in the way that the variable FAULT names.
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "samples/bitonic_sort_mpi/sample.hpp"

namespace hipladder::bitonic_mpi {
namespace {

void sort_with_fault(HipSample& gpu, Job<std::uint32_t>& job) {
  const std::string fault = job.rank == 1 ? std::getenv("FAULT") : "";
  if (fault == "throw") throw Error(ExitCode::runtime_failure, "the device fell off");
  if (fault == "die") std::raise(SIGKILL);
  std::get<0>(ladder()).rungs.back().run(gpu, job);

  std::vector<std::uint32_t> keys(job.count);
  copy(keys.data(), job.keys, keys.size(), hipMemcpyDeviceToHost, gpu.stream());
  if (fault == "swap") std::swap(keys[2], keys[3]);
  if (fault == "overlap") keys[0] = 0;
  if (fault == "duplicate") keys[2] = keys[3];
  if (fault == "cancel") ++keys[2], --keys[5];  // A plain sum of the keys would miss this.
  copy(job.keys, keys.data(), keys.size(), hipMemcpyHostToDevice, gpu.stream());

  const rlimit tiny_files{150, 150};
  if (fault == "disk") setrlimit(RLIMIT_FSIZE, &tiny_files);
}

}  // namespace
}  // namespace hipladder::bitonic_mpi

int main(int argc, char** argv) {
  using namespace hipladder;
  auto tables = bitonic_mpi::ladder();
  auto& rungs = std::get<0>(tables).rungs;
  rungs = {rungs.back()};
  rungs[0].run = bitonic_mpi::sort_with_fault;
  return sample_main(program_of<bitonic_mpi::BitonicSortMpi>(tables), argc, argv);
}
