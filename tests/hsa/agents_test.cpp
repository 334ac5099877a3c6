// The runtime, its agents and their memory.
#include <numeric>

#include "tests/hsa/fixture.hpp"

namespace hipladder::hsa_test {
namespace {

using Name = std::array<char, 64>;

TEST_F(Hsa, CountsItsStarts) {
  launcher_.reset();
  uint16_t version = 0;
  EXPECT_EQ(hsa_init(), HSA_STATUS_SUCCESS);
  EXPECT_EQ(hsa_shut_down(), HSA_STATUS_SUCCESS);
  EXPECT_EQ(hsa_system_get_info(HSA_SYSTEM_INFO_VERSION_MAJOR, &version), HSA_STATUS_SUCCESS);
  EXPECT_EQ(version, 1);
  EXPECT_EQ(hsa_system_get_info(HSA_SYSTEM_INFO_VERSION_MAJOR, nullptr), invalid_argument);
  EXPECT_EQ(hsa_shut_down(), HSA_STATUS_SUCCESS);
  EXPECT_EQ(hsa_system_get_info(HSA_SYSTEM_INFO_VERSION_MAJOR, &version),
            HSA_STATUS_ERROR_NOT_INITIALIZED);
  EXPECT_EQ(hsa_shut_down(), HSA_STATUS_ERROR_NOT_INITIALIZED);

  const char* text = nullptr;
  EXPECT_EQ(hsa_status_string(HSA_STATUS_ERROR_INVALID_AGENT, &text), HSA_STATUS_SUCCESS);
  EXPECT_THAT(text, testing::StartsWith("HSA_STATUS_ERROR_INVALID_AGENT: "));
  EXPECT_EQ(hsa_status_string(HSA_STATUS_SUCCESS, nullptr), invalid_argument);
}

TEST_F(Hsa, ListsTheCpuFirstAndStopsWhenACallbackSays) {
  hsa_agent_t first{};
  const auto take = [](hsa_agent_t agent, void* taken) {
    *static_cast<hsa_agent_t*>(taken) = agent;
    return HSA_STATUS_INFO_BREAK;
  };
  EXPECT_EQ(hsa_iterate_agents(take, &first), HSA_STATUS_INFO_BREAK);
  EXPECT_EQ(first.handle, on().cpu.handle);
  EXPECT_EQ(hsa_iterate_agents(nullptr, nullptr), invalid_argument);
}

TEST_F(Hsa, OnlyAGpuRunsKernels) {
  const auto of = [](hsa_agent_t agent, hsa_agent_info_t attribute) {
    return info<uint32_t>(hsa_agent_get_info, agent, attribute);
  };
  EXPECT_EQ(of(on().gpu, HSA_AGENT_INFO_FEATURE), HSA_AGENT_FEATURE_KERNEL_DISPATCH);
  EXPECT_EQ(of(on().gpu, HSA_AGENT_INFO_PROFILE), HSA_PROFILE_BASE);
  EXPECT_EQ(of(on().gpu, HSA_AGENT_INFO_WORKGROUP_MAX_SIZE), 1024U);
  EXPECT_EQ(of(on().gpu, HSA_AGENT_INFO_QUEUE_MIN_SIZE), 64U);
  EXPECT_EQ(of(on().gpu, HSA_AGENT_INFO_QUEUE_MAX_SIZE), 131072U);
  for (const auto attribute :
       {HSA_AGENT_INFO_FEATURE, HSA_AGENT_INFO_WAVEFRONT_SIZE, HSA_AGENT_INFO_QUEUES_MAX})
    EXPECT_EQ(of(on().cpu, attribute), 0U);

  uint32_t value = 0;
  EXPECT_EQ(hsa_agent_get_info({0}, HSA_AGENT_INFO_NODE, &value), HSA_STATUS_ERROR_INVALID_AGENT);
  EXPECT_EQ(hsa_agent_get_info(on().gpu, static_cast<hsa_agent_info_t>(30), &value),
            invalid_argument);
}

TEST_F(Hsa, AGpusIsaHasItsNameAndWaveSize) {
  std::vector<hsa_isa_t> isas;
  must(hsa_agent_iterate_isas(on().gpu, collect<hsa_isa_t>, &isas));
  const auto name =
      info<std::array<char, 128>>(hsa_isa_get_info_alt, isas.at(0), HSA_ISA_INFO_NAME);
  const std::string gpu = info<Name>(hsa_agent_get_info, on().gpu, HSA_AGENT_INFO_NAME).data();
  EXPECT_THAT(name.data(), testing::StartsWith("amdgcn-amd-amdhsa--" + gpu));
  EXPECT_EQ(info<uint32_t>(hsa_isa_get_info_alt, isas[0], HSA_ISA_INFO_NAME_LENGTH),
            std::strlen(name.data()) + 1);

  hsa_isa_t found{};
  must(hsa_isa_from_name(name.data(), &found));
  EXPECT_EQ(found.handle, isas[0].handle);
  EXPECT_EQ(hsa_isa_from_name("z80", &found), HSA_STATUS_ERROR_INVALID_ISA_NAME);

  std::vector<hsa_wavefront_t> waves;
  must(hsa_isa_iterate_wavefronts(isas[0], collect<hsa_wavefront_t>, &waves));
  EXPECT_EQ(info<uint32_t>(hsa_wavefront_get_info, waves.at(0), HSA_WAVEFRONT_INFO_SIZE),
            info<uint32_t>(hsa_agent_get_info, on().gpu, HSA_AGENT_INFO_WAVEFRONT_SIZE));
}

TEST_F(Hsa, APoolIsOpenOnlyToItsOwnerAtFirst) {
  const auto access = [](hsa_agent_t agent, hsa_amd_memory_pool_t pool) {
    hsa_amd_memory_pool_access_t found{};
    must(hsa_amd_agent_memory_pool_get_info(agent, pool, HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS,
                                            &found));
    return found;
  };
  EXPECT_EQ(access(on().gpu, on().gpu_pool), HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT);
  EXPECT_EQ(access(on().cpu, on().host_pool), HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT);
  EXPECT_EQ(access(on().gpu, on().host_pool), HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT);
  EXPECT_EQ(access(on().cpu, pool_of(on().gpu, 0)), HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED);
}

TEST_F(Hsa, AllocatesPagesAndRefusesWhatIsNoAllocation) {
  void* memory = nullptr;
  const hsa_amd_memory_pool_t lds = pool_of(on().gpu, 0);
  EXPECT_EQ(info<size_t>(hsa_amd_memory_pool_get_info, lds, HSA_AMD_MEMORY_POOL_INFO_SIZE), 65536U);
  EXPECT_EQ(hsa_amd_memory_pool_allocate(lds, 4, 0, &memory), HSA_STATUS_ERROR_INVALID_ALLOCATION);
  EXPECT_EQ(hsa_amd_memory_pool_allocate(on().gpu_pool, 0, 0, &memory), invalid_argument);
  EXPECT_EQ(hsa_amd_memory_pool_allocate(on().gpu_pool, size_t{1} << 60, 0, &memory),
            HSA_STATUS_ERROR_INVALID_ALLOCATION);
  EXPECT_EQ(int{hsa_amd_memory_pool_allocate({0}, 4, 0, &memory)},
            HSA_STATUS_ERROR_INVALID_MEMORY_POOL);

  unsigned* const numbers = on().allocate(1);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(numbers) % 4096, 0U);
  EXPECT_EQ(hsa_amd_agents_allow_access(0, &on().gpu, nullptr, numbers), invalid_argument);
  EXPECT_EQ(hsa_amd_agents_allow_access(1, &on().gpu, nullptr, &memory),
            HSA_STATUS_ERROR_INVALID_ALLOCATION);
  EXPECT_EQ(hsa_amd_memory_pool_free(numbers), HSA_STATUS_SUCCESS);
  EXPECT_EQ(hsa_amd_memory_pool_free(numbers), HSA_STATUS_ERROR_INVALID_ALLOCATION);
  EXPECT_EQ(hsa_amd_memory_pool_free(nullptr), HSA_STATUS_SUCCESS);
}

TEST_F(Hsa, AGpusRegionsIncludeOneForKernargsThatItMayUseAtOnce) {
  std::vector<hsa_region_t> regions;
  must(hsa_agent_iterate_regions(on().gpu, collect<hsa_region_t>, &regions));
  void* memory = nullptr;
  for (const hsa_region_t region : regions) {
    if ((info<uint32_t>(hsa_region_get_info, region, HSA_REGION_INFO_GLOBAL_FLAGS) &
         HSA_REGION_GLOBAL_FLAG_KERNARG) != 0)
      must(hsa_memory_allocate(region, 16, &memory));
  }
  ASSERT_NE(memory, nullptr);
  const Launcher::Arguments arguments{on().allocate(), 5};
  auto packet = on().dispatch("add", {});
  packet.kernarg_address = std::memcpy(memory, &arguments, sizeof arguments);
  on().run(packet);
  EXPECT_EQ(arguments.numbers[63], 5U);
  EXPECT_EQ(hsa_memory_free(memory), HSA_STATUS_SUCCESS);
}

TEST_F(Hsa, CopiesFillsAndLocks) {
  std::vector<unsigned> numbers(64);
  std::iota(numbers.begin(), numbers.end(), 0);
  unsigned* const on_gpu = on().allocate_on_gpu();
  must(hsa_memory_copy(on_gpu, numbers.data(), 256));
  must(hsa_amd_memory_fill(on_gpu + 1, 0x01020304, 2));
  must(hsa_memory_copy(numbers.data(), on_gpu, 256));
  EXPECT_THAT(std::vector(&numbers[0], &numbers[4]),
              testing::ElementsAre(0, 0x01020304, 0x01020304, 3));
  EXPECT_EQ(hsa_amd_memory_fill(reinterpret_cast<char*>(on_gpu) + 1, 0, 1), invalid_argument);
  EXPECT_EQ(hsa_amd_memory_fill(numbers.data(), 0, 1), HSA_STATUS_ERROR_INVALID_ALLOCATION);
  EXPECT_EQ(hsa_memory_copy(nullptr, on_gpu, 4), invalid_argument);

  void* locked = nullptr;
  EXPECT_EQ(hsa_amd_memory_lock(numbers.data(), 256, nullptr, 1, &locked), invalid_argument);
  must(hsa_amd_memory_lock(numbers.data(), 256, nullptr, 0, &locked));
  on().run(on().dispatch("add", {static_cast<unsigned*>(locked), 2}));
  must(hsa_amd_memory_unlock(numbers.data()));
  EXPECT_EQ(numbers[63], 65U);
}

}  // namespace
}  // namespace hipladder::hsa_test
