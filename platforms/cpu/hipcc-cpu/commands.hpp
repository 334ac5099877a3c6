// The parts of the command lines that hipcc-cpu gives to compilers.
#pragma once

#include "platforms/cpu/hipcc-cpu/request.hpp"

namespace hipladder::hipcc {

/// Throws an Error if the file is missing.
std::filesystem::path installed_library(const std::string& name);
std::filesystem::path runtime_headers();

/// The one for plain C++, and for linking.
Words compiler_of(const Request& request);
Words include_flags();
Words cpp_flags(const Request& request, bool is_clang);
Words link_flags(const Request& request);
/// They send calls of the C library to the checker.
Words wrap_flags(const Request& request);

/// clang in HIP mode. One of the next two makes a pass of it.
Words hip_command(const Request& request, bool is_cuda);
Words device_flags(const Request& request, const Gpu& gpu, bool is_cuda);
/// `options` are the plugin's, and say what device code to add.
Words host_flags(const Request& request, Words options);
std::string device_option(const Gpu& gpu, const std::string& bitcode);
/// For a host pass that is only to lower device code.
inline constexpr const char* empty_host_source = "#include <hip/cpu/host_function.hpp>\n";
Words wave_macros(int wave_size);

}  // namespace hipladder::hipcc
