// Four bugs, in three files.
#include <algorithm>
#include <kernels.hpp>

int main() {
  int* data = nullptr;
  hipMalloc(&data, LENGTH * sizeof(int));  // never freed
  hipMemset(data, 0, LENGTH * sizeof(int));
  rotate<<<1, LENGTH, LENGTH * sizeof(int)>>>(data);
  look_up(data);
  int host[LENGTH];
  std::copy(data, data + LENGTH, host);  // on the host
  return host[0];
}
