// HIP for machines without a GPU. Kernels need hipcc-cpu, which puts this before all else.
#pragma once

#include "cpu/keywords.hpp"

// Programs count on getting these from HIP's header.
#include <math.h>

#include <cassert>
#include <chrono>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "cpu/conversions.hpp"
#include "cpu/vector_types.hpp"
#include "hip_runtime_api.h"

#ifdef __HIP__
#include "cpu/atomics.hpp"
#include "cpu/host_function.hpp"
#include "cpu/intrinsics.hpp"
#include "cpu/synchronization.hpp"
#endif

// Textures are not supported, so these include guards leave out what rocPRIM and hipCUB do with
// them.
#define ROCPRIM_ITERATOR_TEXTURE_CACHE_ITERATOR_HPP_
#define HIPCUB_ROCPRIM_ITERATOR_TEX_OBJ_INPUT_ITERATOR_HPP_
#define HIPCUB_ROCPRIM_ITERATOR_TEX_REF_INPUT_ITERATOR_HPP_
#define HIPCUB_ROCPRIM_DEVICE_DEVICE_SPMV_HPP_
