// HIP for machines without a GPU: the host API and the kernel language, in plain C++17.
#pragma once

// Programs count on getting these from HIP's header.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "cpu/atomics.hpp"
#include "cpu/intrinsics.hpp"
#include "cpu/language.hpp"
#include "cpu/launch.hpp"
#include "cpu/math.hpp"
#include "cpu/synchronization.hpp"
#include "cpu/vector_types.hpp"
#include "hip_runtime_api.h"
