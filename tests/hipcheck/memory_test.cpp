// Bounds, unwritten memory, mixed-up memory, leaks and launches.
#include <thread>

#include "checker_test.hpp"

namespace hipladder::test {
namespace {

__global__ void read_at(const int* in, int index, int* out) { *out = in[index]; }

void read_on_device(const int* in, int index = 0) {
  const Buffer out;
  hipLaunchKernelGGL(read_at, 1, 1, 0, nullptr, in, index, out.get());
}

TEST(Bounds, OneBeforeAGlobalBuffer) {
  expect_finding("bounds", "before the start.*offset -4 of the device buffer of 512",
                 [](bool bug) { read_on_device(Buffer().get(), bug ? -1 : 0); });
}

TEST(Bounds, AnElementThatStraddlesTheEnd) {
  expect_finding("bounds", "past the end.*offset 4 of", [](bool bug) {
    read_on_device(reinterpret_cast<int*>(Buffer<char>(bug ? 7 : 8).get()), 1);
  });
}

TEST(Bounds, ANullPointerStopsTheKernel) {
  expect_finding("bounds", "null pointer", [](bool bug) {
    read_on_device(bug ? nullptr : Buffer().get());
    require(hipDeviceSynchronize() == (bug ? hipErrorIllegalAddress : hipSuccess));
  });
}

template <int step>
__global__ void overrun_shared(int* data, bool bug) {
  __shared__ int before[block];
  __shared__ int middle[block];
  __shared__ int after[block];
  before[threadIdx.x] = after[threadIdx.x] = 1;
  const int index = static_cast<int>(threadIdx.x) + (bug ? step : 0);
  middle[index] = 1;
  data[threadIdx.x] = before[threadIdx.x] + middle[index] + after[threadIdx.x];
}

TEST(Bounds, OnePastASharedArray) {
  expect_finding("bounds", "offset 512 of shared array middle", launch<overrun_shared<1>>);
}
TEST(Bounds, OneBeforeASharedArray) {
  expect_finding("bounds", "offset -4 of shared array middle", launch<overrun_shared<-1>>);
}

__global__ void read_left(int* data, bool bug) {
  __shared__ int tile[block];
  tile[threadIdx.x] = 1;
  __syncthreads();
  if (bug || threadIdx.x > 0) data[threadIdx.x] = tile[threadIdx.x - 1];
}

TEST(Bounds, AnUnsignedIndexThatWrapsAround) {
  expect_finding("bounds", "shared array tile.*wrapped around", launch<read_left>);
}

__global__ void overrun_dynamic(int* /*data*/, bool bug) {
  HIP_DYNAMIC_SHARED(int, tile)
  tile[threadIdx.x + (bug ? 1 : 0)] = 1;
}

TEST(Bounds, OnePastDynamicSharedMemory) {
  expect_finding("bounds", "offset 512 of dynamic", launch<overrun_dynamic>);
}

__global__ void clear_bytes(int* data, bool bug) {
  if (threadIdx.x == 0) memset(data, 0, block * sizeof(int) + (bug ? 1 : 0));
}

TEST(Bounds, MemsetInAKernel) { expect_finding("bounds", "513 bytes", launch<clear_bytes>); }

TEST(Bounds, ACopyThatIsTooLong) {
  expect_finding("bounds", "in bytes", [](bool bug) {
    const std::vector<int> host(block + 1);
    hipMemcpy(Buffer().get(), host.data(), (block + (bug ? 1 : 0)) * sizeof(int),
              hipMemcpyHostToDevice);
  });
}

__global__ void pop_local_stack(int* data, bool bug) {
  int stack[4] = {1, 2, 3, 4};
  data[threadIdx.x] = stack[data[threadIdx.x] - (bug ? 1 : 0)];
}

TEST(Bounds, ALocalArray) { expect_finding("bounds", "-1 in an array", launch<pop_local_stack>); }

struct Stack {
  int size;
  int items[3];

  __device__ void push(int item) { items[size++] = item; }
};

// The overrun stays within the buffer, so only the array's own length shows it.
__global__ void overfill_stack(int* data, bool bug) {
  if (threadIdx.x != 0) return;
  for (int i = 0; i < (bug ? 4 : 3); ++i) reinterpret_cast<Stack*>(data)->push(i);
}

TEST(Bounds, TheLastArrayOfAStruct) {
  expect_finding("bounds", "3 in an array", launch<overfill_stack>);
}

__global__ void run_into_next_row(int* /*data*/, bool bug) {
  __shared__ int tile[3][block];
  tile[1][threadIdx.x + (bug ? 1 : 0)] = 1;
}

TEST(Bounds, EachIndexOfATile) {
  expect_finding("bounds", "128 in an array", launch<run_into_next_row>);
}

template <typename Host>
void download(Host& host, bool bug) {
  hipMemcpy(&host[0], Buffer().get(), (bug ? 9 : 8) * sizeof(int), hipMemcpyDeviceToHost);
}

TEST(Bounds, TheHostsSideOfACopy) {
  const char* const pattern = "the host's buffer of 32 bytes";
  expect_finding("bounds", pattern, [](bool bug) {
    std::vector<int> heap(8);
    download(heap, bug);
  });
  expect_finding("bounds", pattern, [](bool bug) {
    static int global[8];
    download(global, bug);
  });
  expect_finding("bounds", pattern, [](bool bug) {
    const int stack[8] = {};
    hipMemcpy(Buffer().get(), stack, sizeof stack + (bug ? 4 : 0), hipMemcpyHostToDevice);
  });
}

TEST(Unwritten, TheEndOfAPartlyFilledBuffer) {
  expect_finding("unwritten", "offset 128 of", [](bool bug) {
    const Buffer data(block, false);
    hipMemset(data.get(), 0, bug ? block : block * sizeof(int));
    read_on_device(data.get(), block / 4);
  });
}

TEST(Unwritten, StaysSoThroughACopy) {
  expect_finding("unwritten", "read_at", [](bool bug) {
    const Buffer from(block, !bug);
    const Buffer to;
    hipMemcpy(to.get(), from.get(), block * sizeof(int), hipMemcpyDeviceToDevice);
    read_on_device(to.get());
  });
}

__global__ void first_block_clears(int* /*data*/, bool bug) {
  __shared__ int count;
  if (threadIdx.x == 0 && (blockIdx.x == 0 || !bug)) count = 0;
  __syncthreads();
  atomicAdd(&count, 1);
}

TEST(Unwritten, SharedMemoryInEachBlock) {
  expect_finding("unwritten", R"(block \(1, 0, 0\).*count)", launch<first_block_clears, 2>);
}

TEST(Unwritten, ManagedMemoryUnlessTheCLibraryFillsIt) {
  expect_finding("unwritten", "managed buffer", [](bool bug) {
    int* data = nullptr;
    hipMallocManaged(&data, 8);
    if (!bug) std::snprintf(reinterpret_cast<char*>(data), 8, "%d", 1234);
    read_on_device(data);
    hipFree(data);
  });
}

struct Padded {
  char tag;
  double value;
  int never_set;
};

__constant__ int scale[2];
__device__ int total;
constexpr int primes[] = {2, 3, 5, 7};

__global__ void use_everything(Padded* from, Padded* to, const int* pinned, const int* registered) {
  const unsigned t = threadIdx.x;
  from[t].tag = "abcd"[t % 4];
  from[t].value = primes[t % 4] * scale[1];
  const Padded copy = from[t];
  to[t] = copy;
  int local[4] = {};
  local[t % 4] = *pinned + *registered;
  int* const scratch = new int[2];
  scratch[t % 2] = local[(t + 4) % 4];
  atomicAdd(&total, scratch[t % 2]);
  delete[] scratch;
}

TEST(Memory, EverythingThatAKernelMayUse) {
  expect_clean([](bool) {
    std::thread([] {
      const Buffer<Padded> from(block, false);
      const Buffer<Padded> to(block, false);
      int host[] = {1, 2};
      int* pinned = nullptr;
      hipHostMalloc(&pinned, sizeof(int));
      *pinned = 2;
      hipHostRegister(host, sizeof host, hipHostRegisterDefault);
      hipMemcpyToSymbol(scale, host, sizeof host);
      hipLaunchKernelGGL(use_everything, 1, block, 0, nullptr, from.get(), to.get(), pinned, host);
      hipHostUnregister(host);
      hipMemcpyFromSymbol(host, total, sizeof total);
      require(host[0] == 3 * block && to.at(3).value == 14 && to.at(3).tag == 'd');
      hipHostFree(pinned);
    }).join();
  });
}

TEST(Memory, AStackPointerInAKernel) {
  expect_finding("memory", "host pointer", [](bool bug) {
    const int local = 0;
    read_on_device(bug ? &local : Buffer().get());
  });
}

__global__ void store_by_reference(int* data, const int& value) { *data = value; }

TEST(Memory, AnArgumentByReference) {
  expect_finding("memory", "host's stack", [](bool bug) {
    const Buffer data;
    const int local = 1;
    if (bug) hipLaunchKernelGGL(store_by_reference, 1, 1, 0, nullptr, data.get(), local);
  });
}

TEST(Memory, MallocsMemoryNeedsXnack) {
  expect_finding("memory", "HSA_XNACK=1", [](bool bug) {
    const std::vector<int> heap(1);
    read_on_device(bug ? heap.data() : Buffer().get());
  });
}

__global__ void copy_vector(int* data, bool bug) {
  if (threadIdx.x == 0)
    *reinterpret_cast<int4*>(data + (bug ? 5 : 4)) = *reinterpret_cast<int4*>(data);
}

TEST(Memory, AMisalignedVector) {
  expect_finding("memory", "multiple of 16, and this is 4 past", launch<copy_vector>);
}

TEST(Memory, TheHostsAddressOfAVariable) {
  expect_finding("memory", "host pointer.*variable total", [](bool bug) {
    void* address = &total;
    if (!bug) hipGetSymbolAddress(&address, total);
    read_on_device(static_cast<int*>(address));
  });
}

TEST(Memory, TheHostWritesDeviceMemory) {
  expect_finding("memory", "host uses a device pointer.*write", [](bool bug) {
    int* data = nullptr;
    bug ? hipMalloc(&data, 40) : hipMallocManaged(&data, 40);
    for (int i = 0; i < 10; ++i) data[i] = i;
    read_on_device(data);
    hipFree(data);
  });
}

TEST(Memory, ALaunchIsGivenAPointerInPlaceOfItsAddress) {
  expect_finding("memory", "entry 2 of a launch's arguments.*read_at.*&pointer", [](bool bug) {
    const Buffer data;
    int* pointer = data.get();
    int* index = nullptr;  // The host can read an argument from managed memory.
    hipMallocManaged(&index, sizeof *index);
    *index = 1;
    void* arguments[] = {&pointer, index, bug ? static_cast<void*>(pointer) : &pointer};
    hipLaunchKernel(reinterpret_cast<const void*>(read_at), 1, 1, arguments, 0, nullptr);
    hipFree(index);
  });
}

TEST(Memory, ACopyInTheWrongDirection) {
  expect_finding("memory", "DeviceToHost with its destination on the device", [](bool bug) {
    const int value = 1;
    hipMemcpy(Buffer().get(), &value, sizeof value, bug ? hipMemcpyDeviceToHost : hipMemcpyDefault);
  });
}

TEST(Memory, AUseAfterFreeThoughTheSizeWasAllocatedAgain) {
  expect_finding("memory", "use after free.*freed at", [](bool bug) {
    const int* const freed = Buffer().get();
    const Buffer fresh;
    read_on_device(bug ? freed : fresh.get());
  });
}

TEST(Memory, ADoubleFree) {
  expect_finding("memory", "double free", [](bool bug) {
    const Buffer data;
    if (bug) hipFree(data.get());
  });
}

TEST(Memory, TheWrongFreeIsNoLeakAsWell) {
  expect_finding("memory", "wrong function", [](bool bug) {
    void* data = nullptr;
    hipHostMalloc(&data, 4);
    bug ? hipFree(data) : hipHostFree(data);
  });
}

TEST(Memory, TheCLibrarysFree) {
  expect_finding("memory", "wrong function", [](bool bug) {
    void* data = nullptr;
    hipMalloc(&data, 4);
    bug ? std::free(data) : static_cast<void>(hipFree(data));
  });
}

TEST(Memory, ACopyToABufferThatWasNeverAllocated) {
  expect_finding("memory", "null pointer", [](bool bug) {
    hipMemcpy(bug ? nullptr : Buffer().get(), &bug, sizeof bug, hipMemcpyHostToDevice);
  });
}

TEST(Leak, InALoopIsOneReport) {
  expect_finding("leak", "3 buffers", [](bool bug) {
    void* data = nullptr;
    for (int i = 0; i < 3; ++i) hipMalloc(&data, 4);
    if (!bug) hipDeviceReset();
  });
}

TEST(Leak, NotWhatAStaticObjectFrees) {
  expect_clean([](bool) { static const Buffer data; });
}

__global__ void do_nothing() {}

TEST(Launch, AnEmptyGridThatTheProgramIgnores) {
  expect_finding("launch", "empty grid\n  in kernel do_nothing", [](bool bug) {
    hipLaunchKernelGGL(do_nothing, dim3(1, bug ? 0 : 1), 1, 0, nullptr);
  });
}

TEST(Launch, ABlockWhoseProductIsTooLarge) {
  expect_finding("launch", "1024 threads", [](bool bug) {
    hipLaunchKernelGGL(do_nothing, 1, dim3(32, bug ? 33 : 32), 0, nullptr);
  });
}

TEST(Launch, OnAStreamThatIsGone) {
  expect_finding("launch", "stream", [](bool bug) {
    hipStream_t stream = nullptr;
    hipStreamCreate(&stream);
    if (bug) hipStreamDestroy(stream);
    hipLaunchKernelGGL(do_nothing, 1, 1, 0, stream);
  });
}

__global__ void use_half_of_shared() {
  __shared__ char half[32768];
  half[threadIdx.x] = 1;
}

TEST(Launch, StaticAndDynamicSharedMemoryTogether) {
  expect_finding("launch", "65537 bytes", [](bool bug) {
    hipLaunchKernelGGL(use_half_of_shared, 1, 1, bug ? 32769 : 32768, nullptr);
  });
}

struct Shape {
  __host__ __device__ virtual int sides() const { return 4; }
};

__global__ void build_shape(Shape* place) { new (place) Shape; }
__global__ void count_sides(const Shape* shape) { require(shape->sides() == 4); }

TEST(Memory, AnObjectWithTheHostsVtable) {
  expect_finding("memory", "vtable.*count_sides", [](bool bug) {
    const Buffer<char> bytes(sizeof(Shape));
    auto* const shape = reinterpret_cast<Shape*>(bytes.get());
    const Shape on_host;
    hipMemcpy(bytes.get(), static_cast<const void*>(&on_host), sizeof on_host, hipMemcpyDefault);
    if (!bug) build_shape<<<1, 1>>>(shape);
    count_sides<<<1, 1>>>(shape);
  });
}

__global__ void add_in_hardware(float* sum) { unsafeAtomicAdd(sum, 1.0F); }

TEST(Memory, AHardwareFloatAtomicOnFineGrainedMemory) {
  expect_finding("memory", "fine-grained", [](bool bug) {
    float* sum = nullptr;
    hipMallocManaged(&sum, sizeof *sum);
    *sum = 0;
    if (!bug) hipMemAdvise(sum, sizeof *sum, hipMemAdviseSetCoarseGrain, 0);
    add_in_hardware<<<1, 2>>>(sum);
    hipFree(sum);
  });
}

int go_to_other_device() {
  int first = 0;
  hipGetDevice(&first);
  hipSetDevice(1 - first);
  return first;
}

TEST(Memory, OfAnotherDeviceWithoutPeerAccess) {
  expect_finding("memory", "another device", [](bool bug) {
    const Buffer<float> sum(1);
    hipDeviceSynchronize();
    const int owner = go_to_other_device();
    if (!bug) hipDeviceEnablePeerAccess(owner, 0);
    add_in_hardware<<<1, 1>>>(sum.get());
  });
}

TEST(Launch, AnEventOfAnotherDevice) {
  expect_finding("launch", "event of another device.*hipEventRecord", [](bool bug) {
    hipEvent_t event = nullptr;
    hipEventCreate(&event);
    if (bug) go_to_other_device();
    hipEventRecord(event, nullptr);
  });
}

TEST(Sync, APoolsMemoryIsFreedWhileAKernelUsesIt) {
  expect_finding("sync", "hipFree returns.*add_in_hardware.*free at.*hipFreeAsync", [](bool bug) {
    void* sum = nullptr;
    hipMallocAsync(&sum, sizeof(float), nullptr);
    hipMemsetAsync(sum, 0, sizeof(float), nullptr);
    hipDeviceSynchronize();
    add_in_hardware<<<1, 1>>>(static_cast<float*>(sum));
    bug ? hipFree(sum) : hipFreeAsync(sum, nullptr);
  });
}

TEST(Sync, FreeingAPoolsMemoryIsNoWait) {
  expect_finding("sync", "the host uses", [](bool bug) {
    float* sum = nullptr;
    void* scratch = nullptr;
    hipHostMalloc(&sum, sizeof *sum, hipHostMallocNonCoherent);
    *sum = 0;
    bug ? hipMallocAsync(&scratch, 4, nullptr) : hipMalloc(&scratch, 4);
    add_in_hardware<<<1, 1>>>(sum);
    hipFree(scratch);
    require(*sum == 1);
    hipHostFree(sum);
  });
}

}  // namespace
}  // namespace hipladder::test
