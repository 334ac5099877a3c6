#!/usr/bin/env bash
# Which platform and targets the build chooses, on made-up machines.
# usage: choose_gpus_test.sh CMAKE
set -euo pipefail

cmake=$1
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
unset GPU_TARGETS AMDGPU_TARGETS HSA_OVERRIDE_GFX_VERSION

cat >"$root/compiler" <<'END'
#!/bin/sh
case $* in *gfx1201*) echo "clang: error: invalid target ID 'gfx1201'" >&2 ;; esac
END
chmod +x "$root/compiler"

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
  output=$("$cmake" -DHIPLADDER_ROOT_FOLDER="$root" -DCMAKE_CXX_COMPILER="$root/compiler" \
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

machine
expect "[gfx90a;gfx1030]" "$targets"
