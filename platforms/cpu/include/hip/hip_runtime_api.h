// The host half of HIP, as the CPU runtime implements it. Error codes and flags have HIP's values.
#pragma once

#define HIPLADDER_CPU_RUNTIME 1

#include "cpu/devices.hpp"
#include "cpu/errors.hpp"
#include "cpu/graphs.hpp"
#include "cpu/kernels.hpp"
#include "cpu/launch.hpp"
#include "cpu/memory.hpp"
#include "cpu/modules.hpp"
#include "cpu/pools.hpp"
#include "cpu/streams.hpp"
#include "cpu/symbols.hpp"
#include "hip_version.h"
