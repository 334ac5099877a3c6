#!/usr/bin/env bash
# kernel_info with this machine's hipcc.
# usage: kernel_info_test.sh KERNEL_INFO CODE_OBJECT
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tests/amd/expect.sh
source "$here/expect.sh"

tool=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
source="my kernels.hip"
cp "$here/hungry_kernels.hip" "$source"

"$tool" "$source" --gpu gfx90a -D TILE=8192 --json --asm -Rpass-analysis=kernel-resource-usage \
  >report.json 2>remarks
python3 - <<'END'
import json, re

kernels = {kernel["name"]: kernel for kernel in json.load(open("report.json"))["kernels"]}
found = {name: (kernel["waves_per_simd"], kernel["limited_by"]) for name, kernel in kernels.items()}
tiled = "course::needs_lds<8192>"
assert found == {tiled: (2, "LDS"), "needs_vgprs": (3, "VGPRs"), "needs_sgprs": (7, "SGPRs")}, found

# The compiler's own figures. Clang 15 forgets that four SIMDs share the waves that LDS allows.
remarks = open("remarks").read()
for name, kernel in kernels.items():
    said = remarks[remarks.index("Name: " + kernel["symbol"]) :]
    words = {"vgprs": " VGPRs", "sgprs": "SGPRs", "lds_bytes": "block]", "scratch_bytes": "lane]"}
    for member, word in (words | ({} if name == tiled else {"waves_per_simd": "SIMD]"})).items():
        assert kernel[member] == int(re.search(word + r": (\d+)", said)[1]), (name, member)

(barrier,) = (one for one in kernels[tiled]["instructions"] if one["kind"] == "barrier")
assert "__syncthreads" in open(barrier["file"]).readlines()[barrier["line"] - 1], barrier
assert kernels[tiled]["instruction_counts"]["barrier"] == 1
assert kernels["needs_vgprs"]["instructions"][-1]["text"] == "s_endpgm"
END

expect 0 's_cbranch_execz L1.*L1: .*hip:[0-9]+  __syncthreads.*s_barrier.* 1 barrier.* 8 of 16  LDS' \
  "$tool" "$source" --gpu=gfx1030 -DTILE=8192 --asm --kernel lds

# Neither the GPU nor the project's headers need a flag.
expect 0 'bitonic::stage_pass<double>' "$tool" "$here/../../kernels/bitonic_sort_hsa/stage_pass.hip"

# Clang 24's spelling of the target, in as many bytes as the one that it replaces.
python3 - "$2" <<'END'
import re, sys

code = open(sys.argv[1], "rb").read()
new = lambda old: b"amdgpu9.0a-amd-amdhsa-".ljust(len(old[0]) - 1, b"x") + b"-"
code, count = re.subn(rb"amdgcn-amd-amdhsa-\w*-gfx90a", new, code)
assert count > 0
open("respelled.hsaco", "wb").write(code)
END
expect 0 '8 of 8' "$tool" respelled.hsaco --gpu gfx90a

expect 2 'cannot compile for gfx9999' "$tool" "$source" --gpu gfx9999
echo 'nonsense' >broken.hip
expect 2 'error: .*broken.hip did not compile' "$tool" broken.hip
expect 3 'does not answer as' "$tool" "$source" --compiler true

# The compiler of ROCM_PATH comes before the hipcc of the PATH, by either name.
mkdir -p rocm/bin
for name in amdclang++ hipcc; do
  printf '#!/bin/sh\necho another %s\n' "$name" >"rocm/bin/$name"
  chmod +x "rocm/bin/$name"
  expect 3 "another ${name%++}" env ROCM_PATH="$work/rocm" "$tool" "$source"
done
