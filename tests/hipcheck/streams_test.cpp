// Missing waits, where HIP has a rule of its own. oracle_test.cpp covers the plain cases at random.
#include <thread>

#include "checker_test.hpp"

namespace hipladder::test {
namespace {

constexpr std::size_t bytes = block * sizeof(int);

constexpr int kernel_line = __LINE__ + 1;
__global__ void number(int* data) { data[threadIdx.x] = static_cast<int>(threadIdx.x); }

hipStream_t new_stream(unsigned flags = hipStreamNonBlocking) {
  hipStream_t stream = nullptr;
  hipStreamCreateWithFlags(&stream, flags);
  return stream;
}

hipEvent_t record(hipStream_t stream) {
  hipEvent_t event = nullptr;
  hipEventCreate(&event);
  hipEventRecord(event, stream);
  return event;
}

void start(int* data, hipStream_t stream = nullptr) {
  hipLaunchKernelGGL(number, 1, block, 0, stream, data);
}

/// Memory that the host may use too.
class Open {
 public:
  explicit Open(bool is_managed) : is_managed_(is_managed) {
    is_managed ? hipMallocManaged(&data, bytes) : hipHostMalloc(&data, bytes);
  }
  Open(const Open&) = delete;
  ~Open() { is_managed_ ? hipFree(data) : hipHostFree(data); }

  int* data = nullptr;

 private:
  bool is_managed_;
};

TEST(Sync, NamesBothLinesAndTheWait) {
  expect_finding(
      "sync",
      "the host uses memory that kernel number may still be writing.*its write at [^ ]*:" +
          std::to_string(kernel_line) +
          ".*read by the host at [^ ]*:" + std::to_string(__LINE__ + 5) + ".*hipDeviceSynchronize",
      [](bool bug) {
        const Open managed(true);
        start(managed.data);
        if (!bug) hipDeviceSynchronize();
        require(managed.data[5] == 5);
      });
}

TEST(Sync, PinnedMemoryIsReusedWhileItIsSent) {
  expect_finding("sync", "may still be reading", [](bool bug) {
    const Buffer device;
    const Open pinned(false);
    std::fill_n(pinned.data, block, 1);
    hipMemcpyAsync(device.get(), pinned.data, bytes, hipMemcpyHostToDevice, nullptr);
    if (!bug) hipEventSynchronize(record(nullptr));
    pinned.data[0] = 2;
  });
}

TEST(Sync, ACopyWaitsForPageableMemoryButNotForRegistered) {
  expect_finding("sync", "the host uses", [](bool bug) {
    const Buffer device;
    std::vector<int> host(block, 1);
    if (bug) hipHostRegister(host.data(), bytes, 0);
    hipMemcpyAsync(host.data(), device.get(), bytes, hipMemcpyDeviceToHost, nullptr);
    require(host[0] == 0);
    if (bug) hipHostUnregister(host.data());
  });
}

TEST(Sync, ABlockingCopyWaitsOnlyForBlockingStreams) {
  expect_finding("sync", "orders nothing on a non-blocking stream", [](bool bug) {
    const Buffer data(block, false);
    start(data.get(), new_stream(bug ? hipStreamNonBlocking : hipStreamDefault));
    require(data.at(5) == 5);
  });
}

TEST(Sync, AFillOfDeviceMemoryDoesNotBlock) {
  expect_finding("sync", "on the null stream", [](bool bug) {
    const Buffer data;
    if (!bug) hipStreamSynchronize(nullptr);
    start(data.get(), new_stream());
  });
}

TEST(Sync, StreamsMayShareABufferByHalves) {
  expect_finding("sync", "on another stream.*offset 508", [](bool bug) {
    const Buffer data(std::size_t{2} * block, false);
    start(data.get(), new_stream());
    start(data.get() + block - (bug ? 1 : 0), new_stream());
  });
}

TEST(Sync, AFreeOnAnotherStream) {
  expect_finding("sync", "kernel number", [](bool bug) {
    hipStream_t stream = new_stream();
    int* data = nullptr;
    hipMallocAsync(&data, bytes, stream);
    hipStreamSynchronize(stream);
    start(data, stream);
    hipFreeAsync(data, bug ? new_stream() : stream);
  });
}

TEST(Sync, AFreeWaitsForTheDeviceButDestroyingAStreamDoesNot) {
  expect_finding("sync", "the host uses", [](bool bug) {
    const Open managed(true);
    hipStream_t stream = new_stream();
    start(managed.data, stream);
    bug ? hipStreamDestroy(stream) : (Buffer(1, false), hipSuccess);
    require(managed.data[5] == 5);
  });
}

TEST(Sync, TwoBranchesOfAGraph) {
  expect_finding("sync", "kernel number", [](bool bug) {
    const Buffer data(block, false);
    hipStream_t first = new_stream();
    hipStream_t second = new_stream();
    hipStreamBeginCapture(first, hipStreamCaptureModeGlobal);
    hipStreamWaitEvent(second, record(first), 0);
    start(data.get(), first);
    if (!bug) hipStreamWaitEvent(second, record(first), 0);
    hipMemsetAsync(data.get(), 0, bytes, second);
    hipStreamWaitEvent(first, record(second), 0);
    hipGraph_t graph = nullptr;
    hipGraphExec_t ready = nullptr;
    hipStreamEndCapture(first, &graph);
    hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0);
    for (int round = 0; round < 2; ++round) hipGraphLaunch(ready, first);
  });
}

TEST(Sync, AGraphRunsOnTheStreamOfItsLaunch) {
  expect_finding("sync", "the host uses", [](bool bug) {
    const Open managed(true);
    hipStream_t captured = new_stream();
    hipStream_t launched = new_stream();
    hipStreamBeginCapture(captured, hipStreamCaptureModeGlobal);
    start(managed.data, captured);
    hipGraph_t graph = nullptr;
    hipGraphExec_t ready = nullptr;
    hipStreamEndCapture(captured, &graph);
    hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0);
    hipGraphLaunch(ready, launched);
    hipStreamSynchronize(bug ? captured : launched);
    require(managed.data[5] == 5);
  });
}

__global__ void gather(const int* first, const int* second, const int* third, int* out) {
  out[threadIdx.x] = first[threadIdx.x] + second[threadIdx.x] + third[threadIdx.x];
}

// The checker then follows each place by itself, and not the span that holds them all.
TEST(Sync, AKernelReadsDistantPlacesOfABufferThatStreamsShare) {
  expect_finding("sync", "kernel gather, on another stream, may still be reading", [](bool bug) {
    constexpr int far = 1 << 16;
    const Buffer buffer(3 * far);
    int* const data = buffer.get();
    hipDeviceSynchronize();
    hipStream_t reader = new_stream();
    hipStream_t writer = new_stream();
    start(data + 2 * block, reader);
    start(data + 3 * block, writer);
    hipLaunchKernelGGL(gather, 1, block, 0, reader, data, data + far, data + 2 * far, data + block);
    start(data + far + (bug ? block - 1 : block), writer);
  });
}

TEST(Sync, AnEventIsTimedBeforeItHasHappened) {
  expect_finding("sync", "hipEventSynchronize", [](bool bug) {
    const Buffer data(block, false);
    hipEvent_t before = record(nullptr);
    start(data.get());
    hipEvent_t after = record(nullptr);
    hipEventSynchronize(bug ? before : after);
    float milliseconds = 0;
    hipEventElapsedTime(&milliseconds, before, after);
  });
}

TEST(Sync, EachHostThreadHasItsOwnStreamPerThread) {
  expect_finding("sync", "on another stream", [](bool bug) {
    const Buffer data(block, false);
    int device = 0;
    hipGetDevice(&device);
    std::thread([&] {
      hipSetDevice(device);
      start(data.get(), hipStreamPerThread);
      if (!bug) hipStreamSynchronize(hipStreamPerThread);
    }).join();
    start(data.get(), hipStreamPerThread);
  });
}

TEST(Sync, NotAHostFunctionThatReadsItsStreamsResult) {
  expect_clean([](bool) {
    const Open pinned(false);
    hipStream_t stream = new_stream();
    start(pinned.data, stream);
    hipLaunchHostFunc(
        stream, [](void* data) { require(static_cast<int*>(data)[5] == 5); }, pinned.data);
  });
}

}  // namespace
}  // namespace hipladder::test
