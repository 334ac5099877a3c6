// hipcc-cpu puts this before a program that uses rocPRIM or hipCUB, so that they work as installed.
#pragma once

// These choose inline assembly.
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS 0

// Textures are not supported, so these include guards leave out what uses them.
#define ROCPRIM_ITERATOR_TEXTURE_CACHE_ITERATOR_HPP_
#define HIPCUB_ROCPRIM_ITERATOR_TEX_OBJ_INPUT_ITERATOR_HPP_
#define HIPCUB_ROCPRIM_ITERATOR_TEX_REF_INPUT_ITERATOR_HPP_
#define HIPCUB_ROCPRIM_DEVICE_DEVICE_SPMV_HPP_
// This one has the same function twice, for the host and for the device.
#define HIPCUB_ROCPRIM_GRID_GRID_QUEUE_HPP_

#include <chrono>  // Some releases use it without including it.
#include <rocprim/rocprim_version.hpp>

#include "../hip_runtime.h"

// Host and device share one compilation, and these two headers must take it for the device's.
#define __HIP_DEVICE_COMPILE__ 1
#if defined(__gfx950__) && ROCPRIM_VERSION_MAJOR < 4  // rocPRIM 3 knows only its family.
#define __gfx9_4_generic__ 1
#endif
#include <rocprim/config.hpp>
#if __has_include(<rocprim/intrinsics/arch.hpp>)
#include <rocprim/intrinsics/arch.hpp>
#endif
#undef __HIP_DEVICE_COMPILE__

// Wider ones are inline assembly too.
#undef ROCPRIM_MAX_ATOMIC_SIZE
#define ROCPRIM_MAX_ATOMIC_SIZE 8

// rocPRIM 5 knows no RDNA GPU after the second generation.
#if __AMDGCN_WAVEFRONT_SIZE == 32
#undef ROCPRIM_NAVI
#define ROCPRIM_NAVI 1
#endif
