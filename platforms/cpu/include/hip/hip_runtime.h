// HIP for machines without a GPU: the host API and the kernel language, in plain C++17.
#pragma once

#include "cpu/atomics.hpp"
#include "cpu/intrinsics.hpp"
#include "cpu/language.hpp"
#include "cpu/launch.hpp"
#include "cpu/synchronization.hpp"
#include "hip_runtime_api.h"
