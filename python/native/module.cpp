// hipladder._native, which python/hipladder/_native.pyi describes.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>

#include "python/native/job.hpp"

namespace hipladder::python {
namespace {

namespace nb = nanobind;
using Address = std::uintptr_t;

void* pointer(Address address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

std::string platform_of(int device_type) {
  if (device_type == nb::device::rocm::value) return "amd";
  if (device_type == nb::device::cuda::value) return "nvidia";
  if (device_type == nb::device::cuda_managed::value) return "nvidia";
  throw nb::type_error("hipladder takes arrays on the host, on ROCm and on CUDA, and no others");
}

std::pair<Address, int> locate(const nb::ndarray<nb::ro, nb::c_contig>& array) {
  if (const std::string needed = platform_of(array.device_type()); needed != HIPLADDER_PLATFORM) {
    throw std::runtime_error("the array is on an " + needed +
                             " GPU, but hipladder was built for " HIPLADDER_PLATFORM
                             ". Install it again, with -Ccmake.define.HIPLADDER_PLATFORM=" +
                             needed);
  }
  return {reinterpret_cast<Address>(array.data()), array.device_id()};
}

void make_job(Job* job, Call call, const std::string& type_name, std::size_t rows,
              std::size_t length, std::size_t k, bool descending, std::size_t index_bytes) {
  const KeyType* type = find_key_type(type_name);
  if (type == nullptr) {
    std::string message = "hipladder cannot sort " + type_name + ". The supported types are";
    for (const std::string& name : key_type_names()) message += " " + name + ",";
    message.back() = '.';
    throw nb::type_error(message.c_str());
  }
  new (job) Job{call, type, rows, length, k, descending, index_bytes};
}

void enqueue(const Job& job, Address input, Address keys, Address indices, Address scratch,
             int device, Address stream) {
  job.enqueue({pointer(input), pointer(keys), pointer(indices)}, pointer(scratch), device,
              pointer(stream));
}

void run_from_host(const Job& job, Address input, Address keys, Address indices) {
  job.run_from_host({pointer(input), pointer(keys), pointer(indices)});
}

}  // namespace

NB_MODULE(_native, module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.attr("PLATFORM") = HIPLADDER_PLATFORM;
  module.def("locate", locate);
  module.def("synchronize", synchronize, without_gil);
  nb::enum_<Call>(module, "Call")
      .value("sort", Call::sort)
      .value("argsort", Call::argsort)
      .value("top_k", Call::top_k);
  nb::class_<Job>(module, "Job")
      .def("__init__", make_job)
      .def("scratch_bytes", &Job::scratch_bytes)
      .def("enqueue", enqueue, without_gil)
      .def("run_from_host", run_from_host, without_gil);
}

}  // namespace hipladder::python
