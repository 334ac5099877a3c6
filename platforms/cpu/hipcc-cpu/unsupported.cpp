#include "platforms/cpu/hipcc-cpu/unsupported.hpp"

namespace hipladder::hipcc {
namespace {

bool is_rocm_header(std::string_view name) {
  return starts_with_any(name, {"hip/",      "thrust/",   "hipblas", "hipcub", "hipfft",  "hiprand",
                                "cublas",    "cub/",      "cuda",    "curand", "cufft",   "mma.h",
                                "hipsolver", "hipsparse", "rocblas", "rocfft", "rocprim", "rocrand",
                                "rocsolver", "rocsparse", "rocwmma", "rccl"});
}

bool is_hip_name(std::string_view name) {
  return starts_with_any(name, {"hip", "HIP_", "make_hip", "cuda", "__", "atomic", "tex1D", "tex2D",
                                "tex3D", "texture", "surf1D", "surf2D", "surf3D"});
}

/// What lies between the first `open` and the next `close`, or nothing.
std::string between(const std::string& text, std::string_view open, std::string_view close) {
  const std::size_t found = text.find(open);
  if (found == std::string::npos) return "";
  const std::size_t begin = found + open.size();
  const std::size_t end = text.find(close, begin);
  return end == std::string::npos ? "" : text.substr(begin, end - begin);
}

/// Knows the wording of g++ and of clang++.
std::string missing_name_in(const std::string& error) {
  std::string quoted = between(error, "'", "'");
  if (contains(error, "No such file") || contains(error, "file not found")) {
    const std::string header = quoted.empty() ? between(error, ": ", ": No such") : quoted;
    return is_rocm_header(header) ? "<" + header + ">" : "";
  }
  if (contains(error, "no member named") && contains(error, "hipDeviceProp_t")) {
    return "hipDeviceProp_t::" + between(error, "named '", "'");
  }
  for (const char* phrase : {"'asm'", " in asm", "no such instruction", "invalid instruction"}) {
    if (contains(error, phrase)) return "inline GPU assembly";
  }
  for (const char* phrase : {"not declared", "not been declared", "does not name a",
                             "there are no arguments to", "undeclared identifier",
                             "unknown type name", "no template named", "is not a namespace-name"}) {
    if (contains(error, phrase) && is_hip_name(quoted)) return quoted;
  }
  return "";
}

}  // namespace

Words foreign_headers_in(const Words& paths) {
  for (const std::string& path : paths) {
    const std::string header = between(path + '"', "/include/", "\"");
    if (starts_with_any(path, {"/usr/include/", "/usr/local/cuda", "/opt/rocm"}) &&
        is_rocm_header(header) && !starts_with_any(header, {"rocprim", "hipcub", "thrust/"})) {
      return {"<" + header + ">"};
    }
  }
  return {};
}

std::vector<std::string> missing_hip_names(const std::string& errors) {
  std::vector<std::string> names;
  for (const std::string& line : split(errors, '\n')) {
    const std::size_t error = line.find("rror: ");  // The assembler writes it with a capital.
    std::string name = error != std::string::npos ? missing_name_in(line.substr(error)) : "";
    if (contains(line, "undefined reference to `hsa_")) name = between(line, "reference to `", "'");
    if (!name.empty() && std::find(names.begin(), names.end(), name) == names.end())
      names.push_back(name);
  }
  return names;
}

}  // namespace hipladder::hipcc
