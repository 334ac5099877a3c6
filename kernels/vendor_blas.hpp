// The vendor's matrix product. The CUDA toolkit comes with cuBLAS; other platforms have none here.
#pragma once

#include <hip/hip_runtime.h>

#include <memory>

#if defined(HIPLADDER_CUBLAS)
#include <cublas_v2.h>

#include <stdexcept>
#include <string>
#endif

namespace hipladder::vendor {

#if defined(HIPLADDER_CUBLAS)
inline constexpr const char* blas_name = "cuBLAS";
#else
inline constexpr const char* blas_name = "";
#endif

inline constexpr bool has_blas = blas_name[0] != '\0';

/// `a` (m x k) times `b` (k x n), all stored by rows. The first call puts the library's state in
/// `handle`, for the next. A failure throws.
template <typename Size>
void multiply(std::shared_ptr<void>& handle, const float* a, const float* b, float* product, Size m,
              Size n, Size k, hipStream_t stream);

#if defined(HIPLADDER_CUBLAS)

template <typename Size>
void multiply(std::shared_ptr<void>& handle, const float* a, const float* b, float* product, Size m,
              Size n, Size k, hipStream_t stream) {
  const auto require = [](cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    throw std::runtime_error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
  };
  auto blas = static_cast<cublasHandle_t>(handle.get());
  if (blas == nullptr) {
    require(cublasCreate(&blas));  // In its default mode, which does not round to TF32.
    handle.reset(blas, cublasDestroy);
    require(cublasSetStream(blas, stream));
  }
  // BLAS stores by columns, so it sees each matrix transposed, and (AB)' = B'A'.
  const float one = 1;
  const float zero = 0;
  require(
      cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, product, n));
}

#endif

}  // namespace hipladder::vendor
