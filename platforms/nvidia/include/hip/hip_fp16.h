// HIP and CUDA agree on the name __half.
#pragma once

#include <cuda_fp16.h>
