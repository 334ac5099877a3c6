// __device__ and __constant__ variables. Each device has its own copy, and the host names it by a
// shadow of the same name.
#pragma once

#include "memory.hpp"

namespace hipladder::cpu {

/// HIP takes a variable as it is, or as the address of its shadow.
struct SymbolAddress {
  SymbolAddress(const void* shadow) : address(shadow) {}
  template <typename T>
  SymbolAddress(const T& variable)
      : address(const_cast<const void*>(static_cast<const volatile void*>(&variable))) {}

  const void* address;
};

}  // namespace hipladder::cpu

#define HIP_SYMBOL(name) name

hipError_t hipGetSymbolAddress(void** pointer, hipladder::cpu::SymbolAddress symbol);
hipError_t hipGetSymbolSize(std::size_t* bytes, hipladder::cpu::SymbolAddress symbol);
hipError_t hipMemcpyToSymbol(hipladder::cpu::SymbolAddress symbol, const void* from,
                             std::size_t bytes, std::size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice);
hipError_t hipMemcpyFromSymbol(void* to, hipladder::cpu::SymbolAddress symbol, std::size_t bytes,
                               std::size_t offset = 0, hipMemcpyKind kind = hipMemcpyDeviceToHost);
hipError_t hipMemcpyToSymbolAsync(hipladder::cpu::SymbolAddress symbol, const void* from,
                                  std::size_t bytes, std::size_t offset, hipMemcpyKind kind,
                                  hipStream_t stream = nullptr);
hipError_t hipMemcpyFromSymbolAsync(void* to, hipladder::cpu::SymbolAddress symbol,
                                    std::size_t bytes, std::size_t offset, hipMemcpyKind kind,
                                    hipStream_t stream = nullptr);
