#!/usr/bin/env bash
# Builds the library alone and packs it. The plainest project must work with the archive.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

# Unoptimised, which compiles fastest.
configure "$top" library -DHIPLADDER_LIBRARY_ONLY=ON -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG

cmake --install library --prefix "$scratch/unbuilt" >install.log
grep "left out: hipladder_cpu_runtime" install.log || fail "the install hid what it left out"
expect_refusal "installed without its CPU runtime" \
  configure "$here/plain" plain -DCMAKE_PREFIX_PATH="$scratch/unbuilt"
rm -r unbuilt

cmake --build library --target package
mkdir unpacked
tar -xzf library/hipladder-*-cpu-*.tar.gz -C unpacked --strip-components=1
rm -r library
expect_no_paths_in unpacked
[[ -f unpacked/include/hipladder/nvidia/hip/hip_runtime.h ]] || fail "no headers for nvidia"

plain() { configure "$here/plain" plain -DCMAKE_PREFIX_PATH="$scratch/unpacked" "$@"; }
expect_refusal "Choose amd, nvidia, cpu or hip-cpu" plain -DHIPLADDER_PLATFORM=opencl
mv unpacked/bin/hipcc-cpu aside
expect_refusal "without its CPU runtime or hipcc-cpu" plain
mv aside unpacked/bin/hipcc-cpu
expect_refusal "needs the CUDA toolkit" \
  plain -DHIPLADDER_PLATFORM=nvidia -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON
expect_refusal "needs oneTBB and AMD's HIP-CPU" \
  plain -DHIPLADDER_PLATFORM=hip-cpu -DCMAKE_DISABLE_FIND_PACKAGE_hip_cpu_rt=ON
expect_refusal "needs hipcc" plain -DHIPLADDER_PLATFORM=amd -DHIPLADDER_HIPCC=

plain -DHIPLADDER_PLATFORM=cpu
cmake --build plain
plain/app
