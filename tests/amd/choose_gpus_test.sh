#!/usr/bin/env bash
# Which platform and targets the build chooses, on made-up machines.
# usage: choose_gpus_test.sh CMAKE
set -euo pipefail

cmake=$1
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
unset GPU_TARGETS AMDGPU_TARGETS HSA_OVERRIDE_GFX_VERSION CUDACXX CUDA_HOME CUDA_PATH CXX
export ROCM_PATH=$root/rocm PATH=$root/bin:$PATH

# program PATH SCRIPT
program() {
  mkdir -p "$(dirname "$root/$1")"
  printf '#!/bin/sh\n%s\n' "$2" >"$root/$1"
  chmod +x "$root/$1"
}

# shellcheck disable=SC2016 # It expands when it runs.
program rocm/bin/hipcc 'case $* in
  --version) echo "HIP version: 6.2" ;;
  *gfx1201*) echo "clang: error: invalid target ID gfx1201" >&2 ;;
  *cmath*) printf "$LIBRARY_FAULT" >&2 ;;
esac'
program rocm/bin/rocminfo 'exit 1'
program bin/nvidia-smi 'exit 9'
program bin/nvcc 'printf "compute_80\ncompute_90\n"'
mkdir "$root/dev"
touch "$root/dev/kfd"

# A machine with a CPU, and GPUs with these values of the driver's gfx_target_version.
machine() {
  local nodes=$root/sys/class/kfd/kfd/topology/nodes node=0 version
  rm -rf "$nodes"
  for version in 0 "$@"; do
    mkdir -p "$nodes/$node"
    printf 'simd_count 4\ngfx_target_version %s\nvendor_id 4098\n' "$version" \
      >"$nodes/$node/properties"
    node=$((node + 1))
  done
}

# expect WORDS SCRIPT [-DNAME=VALUE...]
expect() {
  local output
  output=$("$cmake" -DHIPLADDER_ROOT_FOLDER="$root" -DCMAKE_CXX_COMPILER="$root/rocm/bin/hipcc" \
    "${@:3}" -P "$2" 2>&1 | tr -s ' \n' ' ') || output+="(failed)"
  [[ $output == *"$1"* ]] && return
  echo "line ${BASH_LINENO[0]}: expected '$1' in: $output"
  exit 1
}
platform=$here/../../cmake/ChoosePlatform.cmake
targets=$here/print_targets.cmake

machine 90010 100306 90010 90402 120001
expect "amd gfx90a gfx1036 gfx942 gfx1201 " "$platform"
expect "[gfx90a;gfx1036;gfx942]" "$targets"
expect "cannot compile for gfx1201" "$targets"
expect "[gfx90a;gfx1036;gfx942]" "$targets" -DGPU_TARGETS=native
expect "[gfx906;gfx90a:xnack-]" "$targets" "-DGPU_TARGETS=gfx906;gfx90a:xnack-"
expect "[gfx906;gfx908]" "$targets" "-DAMDGPU_TARGETS=gfx906, gfx908 gfx906"
expect "[gfx908]" "$targets" -DCMAKE_HIP_ARCHITECTURES=gfx908
GPU_TARGETS=gfx906 expect "[gfx906]" "$targets"
GPU_TARGETS=gfx906 expect "[gfx908]" "$targets" -DGPU_TARGETS=gfx908
expect "(failed)" "$targets" "-DGPU_TARGETS=gfx90a;gfx1201"

machine 100301
HSA_OVERRIDE_GFX_VERSION=10.3.0 expect "amd gfx1030 " "$platform"

machine 120001
expect "(failed)" "$targets"
expect "using cpu, not the AMD GPU (gfx1201): $ROCM_PATH/bin/hipcc cannot compile" "$platform"

machine 110000
LIBRARY_FAULT="Selected GCC installation: /usr/lib/gcc/x86_64-linux-gnu/14\n'cmath' file not found" \
  expect "Install libstdc++-14-dev" "$platform"

# A Ryzen's graphics serve only where there is nothing better.
machine 100306
expect "amd gfx1036 " "$platform"
program bin/nvidia-smi 'echo 9.0'
HSA_OVERRIDE_GFX_VERSION=10.3.0 expect "using nvidia, not the AMD GPU" "$platform"
machine 100306 110000
expect "amd gfx1036 gfx1100 " "$platform"
machine
program bin/nvidia-smi 'echo 12.0'
expect "using cpu, not the NVIDIA GPU: $root/bin/nvcc cannot compile for sm_120" "$platform"
program bin/nvidia-smi 'exit 9'

# A container that was not given the GPU still sees it listed.
machine 110000
rm "$root/dev/kfd"
expect "using cpu, not the AMD GPU (gfx1100): you may not open /dev/kfd" "$platform"

machine
expect "[gfx90a;gfx1030]" "$targets"

# WSL.
touch "$root/dev/dxg"
expect "using cpu, not a GPU of Windows" "$platform"
program rocm/bin/rocminfo 'printf "  Name:  AMD Ryzen\n  Name:  gfx1100\n  Name:  amdgcn-amd-amdhsa--gfx11-generic\n"'
expect "amd gfx1100 " "$platform"
expect "[gfx1100]" "$targets"

# A ROCm with no hipcc serves our build, even beside the distribution's hipcc.
program opt/rocm/core-10.1/bin/amdclang++ 'echo "AMD clang version 23"'
program usr/bin/hipcc 'echo "HIP version: 5.2"'
cat >"$root/print_compiler.cmake" <<END
cmake_minimum_required(VERSION 3.21)
unset(CMAKE_CXX_COMPILER CACHE)
include("$here/../../platforms/amd/machine.cmake")
include("$here/../../platforms/amd/compiler.cmake")
message("[\${CMAKE_CXX_COMPILER}]")
END
ROCM_PATH='' HIPLADDER_ROOT_FOLDER=$root PATH=$root/usr/bin:$PATH \
  expect "[$root/opt/rocm/core-10.1/bin/amdclang++]" "$root/print_compiler.cmake"
