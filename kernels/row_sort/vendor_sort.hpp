#pragma once

#include <cstddef>

#include "kernels/arena.hpp"
#include "kernels/grid.hpp"
#include "kernels/row_sort/job.hpp"
#include "kernels/vendor.hpp"

namespace hipladder::row_sort {

template <typename Offset>
__global__ void write_row_offsets(Offset* offsets, Rows rows) {
  const std::size_t row = global_index();
  if (row <= rows.count) offsets[row] = row * rows.length;
}

/// The vendor's sort of rows, with its arrays laid out in `scratch`. Its result is in
/// `codes.current` and, if it has indices, in `indices.current`.
template <typename Bits, bool HasIndices>
struct VendorSort {
  Rows rows;
  unsigned* offsets;
  vendor::Buffers<Bits> codes;
  vendor::Buffers<Index> indices{};
  std::size_t own_bytes = 0;
  void* own_scratch = nullptr;
  hipError_t status = hipSuccess;

  VendorSort(Rows shape, Bits* unsorted_codes, Arena& scratch)
      : rows(shape),
        offsets(scratch.take<unsigned>(rows.count + 1)),
        codes{unsorted_codes, scratch.take<Bits>(count())} {
    if (HasIndices) indices = {scratch.take<Index>(count()), scratch.take<Index>(count())};
    status = call(nullptr);  // With no scratch, this only asks for its size.
    own_scratch = scratch.take<std::byte>(own_bytes);
  }

  [[nodiscard]] std::size_t count() const { return rows.count * rows.length; }

  void run(HipSample& gpu) {
    gpu.launch(write_row_offsets<unsigned>, blocks_for(rows.count + 1), default_block, 0, offsets,
               rows);
    gpu.launched(status == hipSuccess ? call(gpu.stream().get()) : status, 0);
  }

 private:
  hipError_t call(hipStream_t stream) {
    const vendor::Segments segments{offsets, static_cast<unsigned>(rows.count),
                                    static_cast<unsigned>(count())};
    if constexpr (HasIndices) {
      return vendor::stable_sort_segments(codes, indices, segments, own_scratch, own_bytes, stream);
    } else {
      return vendor::sort_segments(codes, segments, own_scratch, own_bytes, stream);
    }
  }
};

}  // namespace hipladder::row_sort
