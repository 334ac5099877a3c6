#include "checker.hpp"
#include "code.hpp"

using namespace hipladder;
using namespace hipladder::cpu;

namespace {

hipError_t find(SymbolAddress symbol, Table<char>& copy) {
  if (current_device() == nullptr) return record(hipErrorNoDevice);
  const auto found = find_variable(symbol.address, *current_device());
  if (found) copy = *found;
  return record(found ? hipSuccess : hipErrorInvalidSymbol);
}

/// Calls `copy` with the address of those bytes of the variable, if it has them.
template <typename Copy>
hipError_t with_bytes(SymbolAddress symbol, std::size_t offset, std::size_t bytes,
                      [[maybe_unused]] bool is_source, Copy copy) {
  Table<char> variable{};
  if (const hipError_t error = find(symbol, variable)) return error;
  if (offset <= variable.size && bytes <= variable.size - offset)
    return copy(const_cast<char*>(variable.items) + offset);
  if constexpr (checker::enabled)
    checker::note_symbol_overrun(variable.items, offset, bytes, is_source);
  return record(hipErrorInvalidValue);
}

}  // namespace

hipError_t hipGetSymbolAddress(void** pointer, SymbolAddress symbol) {
  if (pointer == nullptr) return record(hipErrorInvalidValue);
  return with_bytes(symbol, 0, 0, false, [&](char* start) { return *pointer = start, hipSuccess; });
}

hipError_t hipGetSymbolSize(std::size_t* bytes, SymbolAddress symbol) {
  Table<char> variable{};
  const hipError_t error = bytes != nullptr ? find(symbol, variable) : record(hipErrorInvalidValue);
  if (error == hipSuccess) *bytes = variable.size;
  return error;
}

hipError_t hipMemcpyToSymbol(SymbolAddress symbol, const void* from, std::size_t bytes,
                             std::size_t offset, hipMemcpyKind kind) {
  return with_bytes(symbol, offset, bytes, false,
                    [&](char* to) { return hipMemcpy(to, from, bytes, kind); });
}

hipError_t hipMemcpyFromSymbol(void* to, SymbolAddress symbol, std::size_t bytes,
                               std::size_t offset, hipMemcpyKind kind) {
  return with_bytes(symbol, offset, bytes, true,
                    [&](char* from) { return hipMemcpy(to, from, bytes, kind); });
}

hipError_t hipMemcpyToSymbolAsync(SymbolAddress symbol, const void* from, std::size_t bytes,
                                  std::size_t offset, hipMemcpyKind kind, hipStream_t stream) {
  return with_bytes(symbol, offset, bytes, false,
                    [&](char* to) { return hipMemcpyAsync(to, from, bytes, kind, stream); });
}

hipError_t hipMemcpyFromSymbolAsync(void* to, SymbolAddress symbol, std::size_t bytes,
                                    std::size_t offset, hipMemcpyKind kind, hipStream_t stream) {
  return with_bytes(symbol, offset, bytes, true,
                    [&](char* from) { return hipMemcpyAsync(to, from, bytes, kind, stream); });
}
