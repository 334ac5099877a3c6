// The memory and the stream are made here and used in the shared library, so both must see one
// runtime.
#include <hip/hip_runtime_api.h>

#include <array>
#include <cstddef>

hipError_t sort_keys(unsigned* keys, std::size_t count, hipStream_t stream);

int main() {
  using Keys = std::array<unsigned, 3>;
  Keys keys{30, 10, 20};
  void* memory = nullptr;
  hipStream_t stream = nullptr;
  const bool ran =
      hipStreamCreate(&stream) == hipSuccess && hipMalloc(&memory, sizeof keys) == hipSuccess &&
      hipMemcpy(memory, keys.data(), sizeof keys, hipMemcpyHostToDevice) == hipSuccess &&
      sort_keys(static_cast<unsigned*>(memory), keys.size(), stream) == hipSuccess &&
      hipStreamSynchronize(stream) == hipSuccess &&
      hipMemcpy(keys.data(), memory, sizeof keys, hipMemcpyDeviceToHost) == hipSuccess &&
      hipFree(memory) == hipSuccess && hipStreamDestroy(stream) == hipSuccess;
  return ran && keys == Keys{10, 20, 30} ? 0 : 1;
}
