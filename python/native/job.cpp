#include "python/native/job.hpp"

#include <hip/hip_runtime.h>

#include <memory>
#include <new>
#include <stdexcept>

#include "python/native/key_type.hpp"

namespace hipladder::python {
namespace {

void check(hipError_t status, const char* action) {
  if (status == hipSuccess) return;
  static_cast<void>(hipGetLastError());  // Or the array's library would report it as its own.
  if (status == hipErrorOutOfMemory) throw std::bad_alloc();
  throw std::runtime_error(std::string("hipladder could not ") + action + ": " +
                           hipGetErrorString(status));
}

/// Makes a device the current one, for as long as this lives.
class DeviceScope {
 public:
  explicit DeviceScope(int device) : device_(device) {
    check(hipGetDevice(&previous_), "find a device");
    if (device_ != previous_) check(hipSetDevice(device_), "select the array's device");
  }
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope() {
    if (device_ != previous_) static_cast<void>(hipSetDevice(previous_));
  }

 private:
  int device_;
  int previous_ = 0;
};

struct Free {
  void operator()(void* pointer) const { static_cast<void>(hipFree(pointer)); }
};

std::unique_ptr<void, Free> allocate(std::size_t bytes) {
  void* pointer = nullptr;
  if (bytes > 0) check(hipMalloc(&pointer, bytes), "allocate device memory");
  return std::unique_ptr<void, Free>(pointer);
}

void copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  if (bytes > 0) check(hipMemcpy(to, from, bytes, kind), "copy an array");
}

std::size_t input_bytes(const Job& job) { return job.rows * job.length * job.type->bytes; }

const std::vector<KeyType>& key_types() {
  static const std::vector<KeyType> all = [] {
    std::vector<KeyType> types;
    for (const auto& some : {key_types_8(), key_types_16(), key_types_32(), key_types_64()}) {
      types.insert(types.end(), some.begin(), some.end());
    }
    return types;
  }();
  return all;
}

}  // namespace

std::size_t Job::scratch_bytes() const {
  return type->scratch_bytes(*this) + (call == Call::argsort ? input_bytes(*this) : 0);
}

void Job::enqueue(Arrays arrays, void* scratch, int device, void* stream) const {
  if (rows == 0 || k == 0) return;
  const DeviceScope scope(device);
  auto* const queue = static_cast<hipStream_t>(stream);

  Scratch rest{scratch, type->scratch_bytes(*this)};
  if (arrays.keys == nullptr) {
    arrays.keys = scratch;
    rest.pointer = static_cast<char*>(scratch) + input_bytes(*this);
  }
  if (call != Call::top_k && arrays.keys != arrays.input) {
    check(hipMemcpyAsync(arrays.keys, arrays.input, input_bytes(*this), hipMemcpyDeviceToDevice,
                         queue),
          "copy the keys");
  }
  check(type->launch(*this, arrays, rest, queue), "launch its kernels");
}

void Job::run_from_host(Arrays arrays) const {
  if (rows == 0 || k == 0) return;
  int device = 0;
  check(hipGetDevice(&device), "find a device");

  const std::size_t keys_size = call == Call::argsort ? 0 : rows * k * type->bytes;
  const std::size_t indices_size = call == Call::sort ? 0 : rows * k * index_bytes;
  const auto input = allocate(input_bytes(*this));
  const auto top_keys = allocate(call == Call::top_k ? keys_size : 0);
  const auto indices = allocate(indices_size);
  const auto scratch = allocate(type->scratch_bytes(*this));
  void* const keys = call == Call::top_k ? top_keys.get() : input.get();

  copy(input.get(), arrays.input, input_bytes(*this), hipMemcpyHostToDevice);
  enqueue({input.get(), keys, indices.get()}, scratch.get(), device, nullptr);
  copy(arrays.keys, keys, keys_size, hipMemcpyDeviceToHost);
  copy(arrays.indices, indices.get(), indices_size, hipMemcpyDeviceToHost);
}

void synchronize(int device) {
  const DeviceScope scope(device);
  check(hipStreamSynchronize(nullptr), "finish its kernels");
}

const KeyType* find_key_type(const std::string& name) {
  for (const KeyType& type : key_types()) {
    if (name == type.name) return &type;
  }
  return nullptr;
}

std::vector<std::string> key_type_names() {
  std::vector<std::string> names;
  for (const KeyType& type : key_types()) names.emplace_back(type.name);
  return names;
}

}  // namespace hipladder::python
